// One game's world, with the bake that gives it a level and the rays that the engine traces for it.
#pragma once

#include "Floor.h"

namespace hunch::unreal {

// Making and destroying an unused stage does not call the library.
class Stage {
public:
    // Empty until the first bake is done or the first command is given.
    World world;
    // Empty until the first bake is done.
    Level level;
    // Fixed once there is a world, because the world keeps its positions from one level to the next.
    Space space;

    bool takes_calls() const { return world && !is_poisoned_; }
    bool is_running() const { return takes_calls() && level; }
    bool is_poisoned() const { return is_poisoned_; }
    bool is_baking() const { return bool(bake_); }
    float progress() const { return progress_; }
    // The last step's events. They are a copy, so a handler may change the world while they are being read.
    const std::vector<Event> &events() const { return events_; }

    // Returns the result, and stops the stage for good if that reports a bug in the library.
    Result<> watch(const Result<> &result) {
        is_poisoned_ = is_poisoned_ || (world && result.status() == StatusCode::Panic);
        return result;
    }

    // Begins a bake, in place of any that is under way.
    Result<> begin_bake(Space new_space, const Floor &floor, const LevelDef &def) {
        if (floor.empty())
            return {StatusCode::InvalidArgument, "navmesh: there is none. Add a Nav Mesh Bounds Volume."};
        Result<Bake> begun = floor.bake(new_space, def);
        if (!begun) return Result<>(begun);
        bake_ = std::move(*begun);
        space = new_space;
        progress_ = 0;
        return {};
    }

    // Moves to a level that was baked earlier, in place of any bake that is under way.
    Result<> load(Space new_space, Span<const uint8_t> bytes) {
        Result<Level> loaded = Level::load(bytes);
        if (!loaded) return Result<>(loaded);
        bake_ = Bake();
        space = new_space;
        progress_ = 1;
        return move_to(std::move(*loaded));
    }

    // Bakes while `has_time()`, and asks `is_blocked(from, to)` about lines of sight. At the end the world moves to the
    // new level. A bake that fails is dropped, and the old level stays.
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

    // Steps, and calls `cast(ticket, from, to)` for each ray that the engine should trace.
    template <class V, class Cast> Result<> step(float seconds, Cast cast) {
        const Result<> stepped = watch(world.step(seconds));
        // A step that lacks the memory for a hunt has still run, so its events stand.
        const bool has_run = stepped || stepped.status() == StatusCode::OutOfMemory;
        if (!has_run || !world.events(events_)) events_.clear();
        const Filled<Ray> rays = world.take_rays(rays_);
        for (const Ray &ray : *rays) cast(ray.ticket, space.outward<V>(ray.from), space.outward<V>(ray.to));
        return stepped;
    }

    // The events that have yet to be raised belong to the game that a restore replaces, so they are dropped.
    Result<> restore(Span<const uint8_t> bytes) {
        const Result<> restored = world.restore_members(bytes);
        if (restored) events_.clear();
        return restored;
    }

private:
    // Slices are small, so that a frame overruns its time for baking by little.
    static constexpr uint32_t rays_per_slice = 64, nodes_per_slice = 2, most_rays_per_step = 4096;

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
        return advanced;
    }

    Result<> finish_bake() {
        Result<Level> baked = std::exchange(bake_, Bake()).finish();
        return baked ? move_to(std::move(*baked)) : Result<>(baked);
    }

    Result<> move_to(Level next) {
        level = std::move(next);
        rays_.resize(most_rays_per_step);
        if (!world) world = *World::create_without_level();
        return watch(world.set_level(level));
    }

    Bake bake_;
    float progress_ = 0;
    bool is_poisoned_ = false;
    std::vector<Ray> rays_;
    std::vector<Event> events_;
};

} // namespace hunch::unreal
