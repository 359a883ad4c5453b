// Hunch for C++17: the whole of hunch.h, with owners, typed ids and errors as values.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// hunch.h is the reference for every call, field and value. The names here are the same, less their prefixes and
// any get_, but that hunch_get_lines is draw.
//
// Errors    A call gives a Result, which is true if it worked. If not, it has the library's message, and its value
//           is zero or empty. Nothing throws or aborts: a call on an empty owner is refused like any other.
// Owners    Level, World, Builder and Bake free what they hold, and move but do not copy. Making or destroying an
//           empty one does not call the library, so one may exist before a delay-loaded library does.
// Lists     Pass a std::vector, which grows when it must and keeps its room, or an array or Span, which is refused
//           if it is too small. Nothing else here allocates.

#ifndef HUNCH_HPP
#define HUNCH_HPP

#include "hunch.h"

#include <cstddef>
#include <cstdio>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace hunch {

// An id made with {} names nothing.
enum class SquadId : uint64_t {};
enum class GuardId : uint64_t {};
enum class TargetId : uint64_t {};
enum class FixtureId : uint64_t {};

// The first is not called Status because X11 has a macro of that name.
enum class StatusCode : uint32_t {
    Ok, InvalidArgument, StaleId, TooLarge, BufferTooSmall, WrongVersion, BadFile, Panic
};
enum class Access : uint32_t { Everyone, TargetsOnly, GuardsOnly };
enum class NoteKind : uint32_t {
    Island, WeldedVertices, JoinedEdges, DroppedSliver, DroppedLink, CutLink, LoweredVertices
};
enum class Preset : uint32_t { Easy, Normal, Hard };
enum class DoorState : uint32_t { Open, Closed, Locked };
enum class AreaKind : uint32_t { Bounds, Safe, Trespass };
enum class Stance : uint32_t { Standing, Crouching, Hidden };
enum class NoiseKind : uint32_t { Footstep, Distraction, Violence, Shout };
enum class Activity : uint32_t { Idle, Patrol, Investigate, Follow, Search, Chase, Return, Stunned, TakenOver };
enum class Awareness : uint32_t { Unaware, Suspicious, Alert };
enum class EventKind : uint32_t {
    AwarenessChanged, Glimpsed, Spotted, Lost, Heard, Shouted, FoundEvidence, ClearedSpot, Baffled, GaveUp, Caught
};
enum class Cause : uint32_t { Game, Sight, Sound, Touch, Ally, Shout, Alarm, Evidence, Time };
enum class LineKind : uint32_t { Zone = 1, Route = 2, Belief = 4, Sound = 8, Fixture = 16 };

constexpr LineKind operator|(LineKind a, LineKind b) { return LineKind(uint32_t(a) | uint32_t(b)); }

using Vec3 = HunchVec3;
using Node = HunchNode;
using Wall = HunchWall;
using Zone = HunchZone;
using Volume = HunchVolume;
using Ray = HunchRay;
using Answer = HunchAnswer;
using Stop = HunchStop;
// Get these from level_def() and its like, and then change what you want.
using LevelDef = HunchLevelDef;
using WorldDef = HunchWorldDef;
using SquadDef = HunchSquadDef;
using GuardDef = HunchGuardDef;
using TargetDef = HunchTargetDef;

// Each of these is laid out as its Raw, with typed ids and enums.
struct Link {
    using Raw = HunchLink;
    uint32_t from = 0, to = 0, one_way = 0;
    Access access{};
};
struct NavLink {
    using Raw = HunchNavLink;
    Vec3 from{}, to{};
    uint32_t one_way = 0;
    Access access{};
};
struct Note {
    using Raw = HunchNote;
    NoteKind kind;
    Vec3 position;
    uint32_t count;
};
struct Order {
    using Raw = HunchOrder;
    uint32_t size;
    Activity activity;
    TargetId target;
    FixtureId door;
    Awareness awareness;
    float meter, focus;
    Vec3 goal;
    uint32_t goal_node;
    Vec3 next;
    float speed;
    Vec3 look_at;
};
struct Event {
    using Raw = HunchEvent;
    GuardId guard;
    TargetId target;
    FixtureId fixture;
    EventKind kind;
    Cause cause;
    Awareness awareness;
    Vec3 place;
    NoiseKind noise;
    uint32_t tag;
};
struct Line {
    using Raw = HunchLine;
    GuardId guard;
    LineKind kind;
    Vec3 from, to;
    float value;
};

// How aware a guard is of one target.
struct Attention {
    Awareness awareness;
    float meter;
};

// A view of an array, or of anything with data() and size().
template <class T> class Span {
public:
    Span() = default;
    Span(T *items, size_t count) : items_(items), count_(count < UINT32_MAX ? uint32_t(count) : UINT32_MAX) {}
    template <class List, class Item = std::remove_pointer_t<decltype(std::data(std::declval<List &>()))>,
              class = std::enable_if_t<std::is_same_v<const Item, const T> && std::is_convertible_v<Item *, T *>>>
    Span(List &&list) : Span(std::data(list), std::size(list)) {}

    T *data() const { return items_; }
    uint32_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    T *begin() const { return items_; }
    T *end() const { return items_ + count_; }
    T &operator[](size_t index) const { return items_[index]; }

private:
    T *items_ = nullptr;
    uint32_t count_ = 0;
};

// Where a list goes. You never name it: pass a std::vector, an array or a Span.
template <class T> struct Buffer {
    Buffer(std::vector<T> &list) : vector(&list) {}
    Buffer(Span<T> span) : fixed(span) {}
    template <class List, class = decltype(Span<T>(std::declval<List &>()))> Buffer(List &list) : fixed(list) {}

    std::vector<T> *vector = nullptr;
    Span<T> fixed;
};

// Polygons of either winding. With no `polygon_sizes` they are triangles.
struct Mesh {
    Span<const Vec3> vertices{};
    Span<const uint32_t> indices{}, polygon_sizes{};
};

namespace detail {
struct Calls;
}

template <class T = void> class Result;

// How a call went. Any other Result converts to this one.
template <> class [[nodiscard]] Result<void> {
public:
    // The rest of the message is left alone, since most calls succeed.
    Result() {
        error_.status = HUNCH_STATUS_OK;
        error_.message[0] = 0;
    }
    Result(StatusCode code, const char *text) {
        error_.status = uint32_t(code);
        std::snprintf(error_.message, sizeof error_.message, "%s", text);
    }

    explicit operator bool() const { return error_.status == HUNCH_STATUS_OK; }
    StatusCode status() const { return StatusCode(error_.status); }
    // UTF-8, and empty on success. It lasts as long as this does.
    const char *message() const { return error_.message; }

private:
    friend struct detail::Calls;
    HunchError error_;
};

// How a call went, and what it gave.
template <class T> class [[nodiscard]] Result : public Result<> {
public:
    using Result<>::Result;

    T &operator*() & { return value_; }
    const T &operator*() const & { return value_; }
    // By value, so that a loop over `*world.events(list)` does not outlive its range.
    T operator*() && { return std::move(value_); }
    T *operator->() { return &value_; }
    const T *operator->() const { return &value_; }

private:
    friend struct detail::Calls;
    T value_{};
};

// The part of a buffer that a call filled.
template <class T> using Filled = Result<Span<T>>;

namespace detail {

template <class T, void (*destroy)(T *)> class Owner {
public:
    Owner() = default;
    // Takes over a pointer from the C API.
    explicit Owner(T *pointer) : pointer_(pointer) {}
    Owner(Owner &&other) noexcept : pointer_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Owner taken(std::move(other));
        std::swap(pointer_, taken.pointer_);
        return *this;
    }
    ~Owner() {
        if (pointer_) destroy(pointer_);
    }

    explicit operator bool() const { return pointer_ != nullptr; }
    // For the C API. This still owns it.
    T *get() { return pointer_; }
    const T *get() const { return pointer_; }
    [[nodiscard]] T *release() { return std::exchange(pointer_, nullptr); }

private:
    friend struct Calls;
    T *pointer_ = nullptr;
};

template <class T, class = void> struct Raw { using Type = T; };
template <class T> struct Raw<T, std::enable_if_t<std::is_enum_v<T>>> { using Type = std::underlying_type_t<T>; };
template <class T> struct Raw<T, std::void_t<typename T::Raw>> { using Type = typename T::Raw; };

// The shapes that calls into the library take.
struct Calls {
    template <class T> static auto raw(T value) { return static_cast<typename Raw<T>::Type>(value); }
    template <class T> static auto raw(T *pointer) {
        using Type = typename Raw<std::remove_const_t<T>>::Type;
        if constexpr (std::is_same_v<const Type, const T>) {
            return pointer;
        } else {
            static_assert(sizeof(Type) == sizeof(T), "hunch.h and hunch.hpp are from different releases");
            return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Type, Type> *>(pointer);
        }
    }

    template <class F, class... A> static void into(Result<> &result, F call, A... arguments) {
        result.error_.status = call(raw(arguments)..., &result.error_);
    }
    template <class F, class... A> static Result<> run(F call, A... arguments) {
        Result<> result;
        into(result, call, arguments...);
        return result;
    }
    template <class T, class F, class... A> static Result<T> give(F call, A... arguments) {
        Result<T> result;
        into(result, call, arguments..., &result.value_);
        return result;
    }
    template <class T, class F, class... A> static Result<T> make(F call, A... arguments) {
        Result<T> result;
        into(result, call, arguments..., &result.value_.pointer_);
        return result;
    }
    template <class T, class F, class... A> static Result<T> sized(F call, A... arguments) {
        Result<T> result;
        into(result, call, arguments..., &result.value_, uint32_t(sizeof(T)));
        return result;
    }
    template <class T, class F, class... A> static T defaults(F call, A... arguments) {
        // A refusal leaves the size at 0, and then whichever call is given this def refuses it.
        T def{};
        call(&def, uint32_t(sizeof def), raw(arguments)..., nullptr);
        return def;
    }
    template <class T, class F, class... A> static Filled<T> list(Buffer<T> buffer, F call, A... arguments) {
        Filled<T> result;
        std::vector<T> *const vector = buffer.vector;
        const size_t before = vector ? vector->size() : 0;
        uint32_t count = 0;
        T spare{};
        do {
            if (vector) {
                vector->resize(count > vector->capacity() ? count : vector->capacity());
                buffer.fixed = *vector;
            }
            // Never null, which would only ask for the count.
            T *const items = buffer.fixed.empty() ? &spare : buffer.fixed.data();
            into(result, call, arguments..., items, buffer.fixed.size(), &count);
        } while (vector && result.status() == StatusCode::BufferTooSmall);
        if (vector) vector->resize(result ? count : before);
        if (result) result.value_ = {buffer.fixed.data(), count};
        return result;
    }

    template <class T, class F>
    static Result<T> grid(F call, Span<const uint8_t> cells, uint32_t width, uint32_t height, const LevelDef &def) {
        if (cells.size() != uint64_t(width) * height) {
            return {StatusCode::InvalidArgument, "cells: there must be width * height of them"};
        }
        return make<T>(call, cells.data(), width, height, &def);
    }
    static HunchMesh mesh(const Mesh &of) {
        return {of.vertices.data(), of.indices.data(), of.polygon_sizes.data(),
                of.vertices.size(), of.indices.size(), of.polygon_sizes.size()};
    }
    template <class T, class F>
    static Result<T> navmesh(F call, const Mesh &ground, Span<const NavLink> links, const Mesh &occluders,
                             const LevelDef &def) {
        const HunchMesh walkable = mesh(ground), solid = mesh(occluders);
        return make<T>(call, &walkable, links.data(), links.size(), occluders.indices.empty() ? nullptr : &solid, &def);
    }
};

} // namespace detail

inline uint32_t abi_version() { return hunch_abi_version(); }

inline LevelDef level_def() { return detail::Calls::defaults<LevelDef>(hunch_level_def_init); }
inline WorldDef world_def() { return detail::Calls::defaults<WorldDef>(hunch_world_def_init); }
inline TargetDef target_def() { return detail::Calls::defaults<TargetDef>(hunch_target_def_init); }
inline SquadDef squad_def(Preset preset = Preset::Normal) {
    return detail::Calls::defaults<SquadDef>(hunch_squad_def_init, preset);
}
inline GuardDef guard_def(Preset preset = Preset::Normal) {
    return detail::Calls::defaults<GuardDef>(hunch_guard_def_init, preset);
}

// Nodes, links and what each node can see. It never changes, and worlds that use it keep it alive.
class Level : public detail::Owner<HunchLevel, hunch_level_destroy> {
    using C = detail::Calls;

public:
    using Owner::Owner;

    static Result<Level> create_graph(Span<const Node> nodes, Span<const Link> links, Span<const Wall> walls = {},
                                      const LevelDef &def = level_def()) {
        return C::make<Level>(hunch_level_create_graph, nodes.data(), nodes.size(), links.data(), links.size(),
                              walls.data(), walls.size(), &def);
    }
    static Result<Level> create_grid(Span<const uint8_t> cells, uint32_t width, uint32_t height,
                                     const LevelDef &def = level_def()) {
        return C::grid<Level>(hunch_level_create_grid, cells, width, height, def);
    }
    static Result<Level> create_navmesh(const Mesh &navmesh, Span<const NavLink> links = {}, const Mesh &occluders = {},
                                        const LevelDef &def = level_def()) {
        return C::navmesh<Level>(hunch_level_create_navmesh, navmesh, links, occluders, def);
    }
    static Result<Level> load(Span<const uint8_t> bytes) {
        return C::make<Level>(hunch_level_load, bytes.data(), bytes.size());
    }

    Filled<uint8_t> save(Buffer<uint8_t> out) const { return C::list(out, hunch_level_save, get()); }
    Filled<Vec3> positions(Buffer<Vec3> out) const { return C::list(out, hunch_level_positions, get()); }
    Filled<float> areas(Buffer<float> out) const { return C::list(out, hunch_level_areas, get()); }
    Filled<Note> notes(Buffer<Note> out) const { return C::list(out, hunch_level_notes, get()); }
    Result<uint32_t> nearest_node(Vec3 position) const {
        return C::give<uint32_t>(hunch_level_nearest_node, get(), &position);
    }
    Filled<uint32_t> visible_nodes(uint32_t node, Buffer<uint32_t> out) const {
        return C::list(out, hunch_level_visible_nodes, get(), node);
    }
};

// All that changes in one running game on one level.
class World : public detail::Owner<HunchWorld, hunch_world_destroy> {
    using C = detail::Calls;

public:
    using Owner::Owner;

    static Result<World> create(const Level &level, const WorldDef &def = world_def()) {
        return C::make<World>(hunch_world_create, uint32_t(HUNCH_ABI_VERSION), level.get(), &def);
    }
    Result<> set_level(const Level &level) { return C::run(hunch_world_set_level, get(), level.get()); }
    Result<> set_def(const WorldDef &def) { return C::run(hunch_world_set_def, get(), &def); }

    // Who is in it
    Result<SquadId> add_squad(const SquadDef &def = squad_def()) {
        return C::give<SquadId>(hunch_add_squad, get(), &def);
    }
    Result<> set_squad_def(SquadId squad, const SquadDef &def) {
        return C::run(hunch_set_squad_def, get(), squad, &def);
    }
    Result<> remove_squad(SquadId squad) { return C::run(hunch_remove_squad, get(), squad); }
    Result<GuardId> add_guard(SquadId squad, Vec3 position, Vec3 facing = {1, 0, 0},
                              const GuardDef &def = guard_def()) {
        return C::give<GuardId>(hunch_add_guard, get(), squad, &position, &facing, &def);
    }
    Result<> set_guard_def(GuardId guard, const GuardDef &def) {
        return C::run(hunch_set_guard_def, get(), guard, &def);
    }
    Result<> remove_guard(GuardId guard) { return C::run(hunch_remove_guard, get(), guard); }
    Result<TargetId> add_target(const TargetDef &def = target_def()) {
        return C::give<TargetId>(hunch_add_target, get(), &def);
    }
    Result<> set_target_def(TargetId target, const TargetDef &def) {
        return C::run(hunch_set_target_def, get(), target, &def);
    }
    Result<> remove_target(TargetId target) { return C::run(hunch_remove_target, get(), target); }

    // Fixtures
    Result<FixtureId> add_door(const Volume &volume, DoorState state) {
        return C::give<FixtureId>(hunch_add_door, get(), &volume, state);
    }
    Result<FixtureId> add_blocker(const Volume &volume) {
        return C::give<FixtureId>(hunch_add_blocker, get(), &volume);
    }
    Result<FixtureId> add_light(const Volume &volume, float brightness) {
        return C::give<FixtureId>(hunch_add_light, get(), &volume, brightness);
    }
    Result<FixtureId> add_area(const Volume &volume, AreaKind kind) {
        return C::give<FixtureId>(hunch_add_area, get(), &volume, kind);
    }
    Result<FixtureId> add_hiding_spot(Vec3 position) {
        return C::give<FixtureId>(hunch_add_hiding_spot, get(), &position);
    }
    Result<FixtureId> add_evidence(Vec3 position, uint32_t tag = 0) {
        return C::give<FixtureId>(hunch_add_evidence, get(), &position, tag);
    }
    Result<> set_door(FixtureId door, DoorState state) { return C::run(hunch_set_door, get(), door, state); }
    Result<> set_light(FixtureId light, float brightness) { return C::run(hunch_set_light, get(), light, brightness); }
    Result<> set_fixture_enabled(FixtureId fixture, bool enabled) {
        return C::run(hunch_set_fixture_enabled, get(), fixture, uint32_t(enabled));
    }
    Result<> move_fixture(FixtureId fixture, const Volume &volume) {
        return C::run(hunch_move_fixture, get(), fixture, &volume);
    }
    Result<> remove_fixture(FixtureId fixture) { return C::run(hunch_remove_fixture, get(), fixture); }
    Result<float> light_at(Vec3 position) const { return C::give<float>(hunch_get_light_at, get(), &position); }

    // Each frame
    Result<> set_guard_pose(GuardId guard, Vec3 position, Vec3 facing = {}) {
        return C::run(hunch_set_guard_pose, get(), guard, &position, &facing);
    }
    Result<> set_target_pose(TargetId target, Vec3 position, Stance stance = Stance::Standing) {
        return C::run(hunch_set_target_pose, get(), target, &position, stance);
    }
    Result<> make_noise(Vec3 position, float range, NoiseKind kind = NoiseKind::Distraction, uint32_t tag = 0) {
        return C::run(hunch_make_noise, get(), &position, range, kind, tag);
    }
    Result<> step(float seconds) { return C::run(hunch_step, get(), seconds); }
    Result<Order> order(GuardId guard) const { return C::sized<Order>(hunch_get_order, get(), guard); }
    Filled<Vec3> route(GuardId guard, Buffer<Vec3> out) const { return C::list(out, hunch_get_route, get(), guard); }
    Filled<Event> events(Buffer<Event> out) const { return C::list(out, hunch_get_events, get()); }
    Result<Attention> awareness(GuardId guard, TargetId target = {}) const {
        Result<Attention> result;
        C::into(result, hunch_get_awareness, get(), guard, target, &result->awareness, &result->meter);
        return result;
    }
    Filled<float> belief(SquadId squad, TargetId target, Buffer<float> out) const {
        return C::list(out, hunch_get_belief, get(), squad, target);
    }
    Filled<Line> draw(LineKind kinds, Buffer<Line> out) const { return C::list(out, hunch_get_lines, get(), kinds); }
    // Gives no more than `room` has now.
    Filled<Ray> take_rays(Span<Ray> room) { return C::list<Ray>(room, hunch_take_rays, get()); }
    Result<> answer_rays(Span<const Answer> answers) {
        return C::run(hunch_answer_rays, get(), answers.data(), answers.size());
    }

    // Telling guards what to do
    Result<> set_guard_post(GuardId guard, Vec3 position, Vec3 facing = {}) {
        return C::run(hunch_set_guard_post, get(), guard, &position, &facing);
    }
    Result<> set_guard_patrol(GuardId guard, Span<const Stop> stops = {}) {
        return C::run(hunch_set_guard_patrol, get(), guard, stops.data(), stops.size());
    }
    Result<> set_guard_bounds(GuardId guard, FixtureId area) {
        return C::run(hunch_set_guard_bounds, get(), guard, area);
    }
    Result<> raise_alarm(SquadId squad, Vec3 position) { return C::run(hunch_raise_alarm, get(), squad, &position); }
    Result<> call_off(SquadId squad) { return C::run(hunch_call_off, get(), squad); }
    Result<> set_awareness(GuardId guard, TargetId target, Awareness state, Vec3 position) {
        return C::run(hunch_set_awareness, get(), guard, target, state, &position);
    }
    Result<> stun(GuardId guard, float seconds) { return C::run(hunch_stun, get(), guard, seconds); }
    Result<> take_over(GuardId guard, bool taken_over) {
        return C::run(hunch_take_over, get(), guard, uint32_t(taken_over));
    }
    Result<> report_unreachable(GuardId guard) { return C::run(hunch_report_unreachable, get(), guard); }

    // For games with their own perception
    Result<> report_sighting(SquadId squad, TargetId target, Vec3 position) {
        return C::run(hunch_report_sighting, get(), squad, target, &position, nullptr);
    }
    Result<> report_sighting(SquadId squad, TargetId target, Vec3 position, Vec3 velocity) {
        return C::run(hunch_report_sighting, get(), squad, target, &position, &velocity);
    }
    Result<> report_heard(SquadId squad, Vec3 position, float radius, float trust) {
        return C::run(hunch_report_heard, get(), squad, &position, radius, trust);
    }
    Result<> report_empty(SquadId squad, Span<const uint32_t> nodes, float chance = 1) {
        return C::run(hunch_report_empty, get(), squad, nodes.data(), nodes.size(), chance);
    }
    Result<> report_view_empty(GuardId guard, float chance = 1) {
        return C::run(hunch_report_view_empty, get(), guard, chance);
    }

    // Saving and recording
    Filled<uint8_t> save(Buffer<uint8_t> out) const { return C::list(out, hunch_world_save, get()); }
    Result<uint64_t> state_hash() const { return C::give<uint64_t>(hunch_world_state_hash, get()); }
    Result<> restore(Span<const uint8_t> bytes) {
        return C::run(hunch_world_restore, get(), bytes.data(), bytes.size());
    }
    Result<> record(float seconds) { return C::run(hunch_world_record, get(), seconds); }
    Filled<uint8_t> save_recording(Buffer<uint8_t> out) const {
        return C::list(out, hunch_world_save_recording, get());
    }
};

// A level that is being built in slices. Destroying it cancels it.
class Bake : public detail::Owner<HunchBake, hunch_bake_destroy> {
    using C = detail::Calls;

public:
    using Owner::Owner;

    static Result<Bake> create_navmesh(const Mesh &navmesh, Span<const NavLink> links = {}, const Mesh &occluders = {},
                                       const LevelDef &def = level_def()) {
        return C::navmesh<Bake>(hunch_bake_create_navmesh, navmesh, links, occluders, def);
    }
    static Result<Bake> create_grid(Span<const uint8_t> cells, uint32_t width, uint32_t height,
                                    const LevelDef &def = level_def()) {
        return C::grid<Bake>(hunch_bake_create_grid, cells, width, height, def);
    }

    Result<float> advance(uint32_t nodes) { return C::give<float>(hunch_bake_advance, get(), nodes); }
    // Gives no more than `room` has now.
    Filled<Ray> take_rays(Span<Ray> room) { return C::list<Ray>(room, hunch_bake_take_rays, get()); }
    Result<> answer_rays(Span<const Answer> answers) {
        return C::run(hunch_bake_answer_rays, get(), answers.data(), answers.size());
    }
    Result<Level> finish() { return C::make<Level>(hunch_bake_finish, get()); }
};

// A waypoint graph that is being edited.
class Builder : public detail::Owner<HunchBuilder, hunch_builder_destroy> {
    using C = detail::Calls;

public:
    using Owner::Owner;

    static Result<Builder> create() { return C::make<Builder>(hunch_builder_create); }
    static Result<Builder> load(Span<const uint8_t> json) {
        return C::make<Builder>(hunch_builder_load, json.data(), json.size());
    }

    Filled<uint8_t> save(Buffer<uint8_t> out) const { return C::list(out, hunch_builder_save, get()); }
    Result<uint32_t> add(const Node &node) { return C::give<uint32_t>(hunch_builder_add, get(), &node); }
    Result<> set(uint32_t waypoint, const Node &node) { return C::run(hunch_builder_set, get(), waypoint, &node); }
    Result<> remove(uint32_t waypoint) { return C::run(hunch_builder_remove, get(), waypoint); }
    Result<> link(const Link &way) { return C::run(hunch_builder_link, get(), &way); }
    Result<> unlink(uint32_t from, uint32_t to) { return C::run(hunch_builder_unlink, get(), from, to); }
    Result<> set_walls(Span<const Wall> all) { return C::run(hunch_builder_set_walls, get(), all.data(), all.size()); }
    Result<> set_occluders(const Mesh &occluders) {
        const HunchMesh solid = C::mesh(occluders);
        return C::run(hunch_builder_set_occluders, get(), &solid);
    }
    Result<uint32_t> link_where_clear(float range, float radius) {
        return C::give<uint32_t>(hunch_builder_link_where_clear, get(), range, radius);
    }
    Filled<uint32_t> ids(Buffer<uint32_t> out) const { return C::list(out, hunch_builder_ids, get()); }
    Filled<Node> waypoints(Buffer<Node> out) const { return C::list(out, hunch_builder_waypoints, get()); }
    Filled<Link> links(Buffer<Link> out) const { return C::list(out, hunch_builder_links, get()); }
    Filled<Wall> walls(Buffer<Wall> out) const { return C::list(out, hunch_builder_walls, get()); }
    Result<Bake> bake(const LevelDef &def = level_def()) const {
        return C::make<Bake>(hunch_builder_bake, get(), &def);
    }
};

} // namespace hunch

#endif // HUNCH_HPP
