// One game's world: its bake in slices, its steps, and the rays that are on their way to the engine and back.
#pragma once

#include "Floor.h"
#include "Sent.h"

namespace hunch::unreal {

// Making and destroying an unused one does not call the library.
class Stage {
public:
    // Both are empty until the first bake is done.
    World world;
    Level level;
    // Fixed by the first level, since the world outlives it.
    Space space;

    bool is_running() const { return world && !is_poisoned_; }
    bool is_poisoned() const { return is_poisoned_; }
    bool is_baking() const { return bool(bake_); }
    float progress() const { return progress_; }

    // Hands a result back, and stops the stage for good if it tells of a bug in the library.
    Result<> watch(const Result<> &result) {
        is_poisoned_ = is_poisoned_ || (world && result.status() == StatusCode::Panic);
        return result;
    }

    // Begins a bake, in place of any that is under way. Unless forced, it skips the floor that it was last given.
    Result<> begin_bake(const Floor &floor, const LevelDef &def, bool is_forced) {
        if (floor.empty())
            return {StatusCode::InvalidArgument, "navmesh: there is none. Add a Nav Mesh Bounds Volume."};
        const uint64_t fingerprint = floor.fingerprint();
        if (std::exchange(fingerprint_, fingerprint) == fingerprint && !is_forced) return {};
        const Space next = world ? space : floor.space();
        Result<Bake> begun = floor.bake(next, def);
        if (!begun) return first_refusal(begun);
        bake_ = std::move(*begun);
        space = next;
        progress_ = 0;
        return {};
    }

    // Bakes while `has_time()`, asking `is_blocked(from, to)` what hides what. At the end it makes the world, or moves
    // it to the new level. A bake that fails is dropped, and the old level stays.
    template <class V, class IsBlocked, class HasTime> Result<> advance_bake(IsBlocked is_blocked, HasTime has_time) {
        Result<> result;
        while (bake_ && result) {
            result = bake_slice<V>(is_blocked);
            if (result && progress_ == 1) result = finish_bake();
            if (!has_time()) break;
        }
        if (!result) bake_ = Bake();
        return result;
    }

    Result<> configure(const WorldDef &def) {
        return sent_def_.update(def, [&] {
            const Result<> result = world.set_def(def);
            if (result) rays_.resize(def.max_rays < most_rays ? def.max_rays : most_rays);
            return result;
        });
    }

    Result<> record(float seconds) {
        return sent_seconds_.update(seconds, [&] { return world.record(seconds); });
    }

    // A poisoned stage still gives it.
    Result<> save_recording(std::vector<uint8_t> &bytes) const {
        if (!world) return {StatusCode::InvalidArgument, "world: is not recording, since its level is not baked"};
        return first_refusal(world.save_recording(bytes));
    }

    // Keeps an answer for the next step. It may be late, or for a guard who has gone.
    void answer(uint32_t ticket, bool is_blocked) {
        if (is_running()) answers_.push_back({ticket, is_blocked ? 1u : 0u});
    }

    // Steps, and calls `cast(ticket, from, to)` for each ray that the engine should answer.
    template <class V, class Cast> Result<> step(float seconds, Cast cast) {
        const Result<> answered = world.answer_rays(answers_);
        answers_.clear();
        const Result<> stepped = world.step(seconds);
        if (!stepped || !world.events(events_)) events_.clear();
        const Filled<Ray> rays = world.take_rays(rays_);
        for (const Ray &ray : *rays) cast(ray.ticket, space.outward<V>(ray.from), space.outward<V>(ray.to));
        return watch(first_refusal(answered, stepped, rays));
    }

    // A copy, so whoever is told of one may change the world meanwhile.
    const std::vector<Event> &events() const { return events_; }

private:
    static constexpr uint32_t most_rays = 4096;
    // Small, so that a frame overruns its share by little.
    static constexpr uint32_t rays_per_slice = 64, nodes_per_slice = 2;

    template <class V, class IsBlocked> Result<> bake_slice(IsBlocked &is_blocked) {
        Ray room[rays_per_slice];
        Answer answers[rays_per_slice];
        size_t count = 0;
        for (const Ray &ray : *bake_.take_rays(room)) {
            answers[count++] = {ray.ticket, is_blocked(space.outward<V>(ray.from), space.outward<V>(ray.to)) ? 1u : 0u};
        }
        if (count > 0) return bake_.answer_rays({answers, count});
        const Result<float> advanced = bake_.advance(nodes_per_slice);
        progress_ = *advanced;
        return first_refusal(advanced);
    }

    Result<> finish_bake() {
        Result<Level> baked = std::exchange(bake_, Bake()).finish();
        if (!baked) return first_refusal(baked);
        level = std::move(*baked);
        if (world) return watch(world.set_level(level));
        Result<World> made = World::create(level);
        world = std::move(*made);
        sent_seconds_.remember(0.0f);
        return first_refusal(made);
    }

    Bake bake_;
    uint64_t fingerprint_ = 0;
    float progress_ = 0;
    bool is_poisoned_ = false;
    Sent sent_def_, sent_seconds_;
    std::vector<Ray> rays_;
    std::vector<Answer> answers_;
    std::vector<Event> events_;
};

} // namespace hunch::unreal
