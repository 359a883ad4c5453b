// What hunch.hpp adds to the C API, and that each of its calls reaches the right one.
#include "expect.h"

#include <array>
#include <cmath>
#include <cstring>
#include <hunch.hpp>

using namespace hunch;

static_assert(!std::is_convertible_v<GuardId, TargetId> && !std::is_convertible_v<uint64_t, GuardId>);
static_assert(!std::is_copy_constructible_v<World> && !std::is_copy_assignable_v<World>);
static_assert(std::is_nothrow_move_constructible_v<World> && sizeof(World) == sizeof(void *));
static_assert(!std::is_convertible_v<const std::vector<Event> &, Buffer<Event>>);

static bool blames(const Result<> &result, StatusCode status, const char *argument) {
    return !result && result.status() == status && std::strncmp(result.message(), argument, std::strlen(argument)) == 0;
}

static const std::vector<uint8_t> corridor(12, 1);
static const Vec3 square[] = {{0, 0, 0}, {6, 0, 0}, {6, 0, 6}, {0, 0, 6}};
static const uint32_t corners[] = {0, 1, 2, 3}, one_quad[] = {4}, two_triangles[] = {0, 1, 2, 0, 2, 3};

struct Scene {
    Level level = *Level::create_grid(corridor, 12, 1);
    World world = *World::create(level);
    SquadId squad = *world.add_squad();
    GuardId guard = *world.add_guard(squad, {0.5f, 0, 0.5f});
    TargetId target = *world.add_target();
    Vec3 ahead{4.5f, 0, 0.5f};

    Order after(float seconds) { return EXPECT(world.step(seconds)), *world.order(guard); }
};

static void errors_are_values() {
    Scene scene;
    const uint64_t before = *scene.world.state_hash();
    const Result<GuardId> refused = scene.world.add_guard(scene.squad, {NAN, 0, 0});
    EXPECT(blames(refused, StatusCode::InvalidArgument, "position") && *refused == GuardId{});
    EXPECT(blames(scene.world.order(GuardId{}), StatusCode::StaleId, "guard"));
    EXPECT(blames(scene.world.add_squad(squad_def(Preset(9))), StatusCode::InvalidArgument, "def"));
    EXPECT(blames(Level::create_grid(corridor, 12, 2), StatusCode::InvalidArgument, "cells"));
    EXPECT(blames(Bake::create_grid({}, 65536, 65536), StatusCode::InvalidArgument, "cells"));
    EXPECT(Level::load(corridor).status() == StatusCode::BadFile);
    EXPECT(*scene.world.state_hash() == before && *scene.world.step(0).message() == 0);
    EXPECT(abi_version() == HUNCH_ABI_VERSION);
}

static void owners_move() {
    Scene scene;
    scene.level = Level();
    World other = std::move(scene.world);
    EXPECT(!scene.world && blames(scene.world.step(1), StatusCode::InvalidArgument, "world"));
    World &same = other;
    other = std::move(same);
    scene.world = World(other.release());
    EXPECT(!other && scene.world.order(scene.guard));
}

static void vectors_grow_and_arrays_do_not() {
    Scene scene;
    std::vector<Vec3> positions;
    EXPECT(scene.level.positions(positions)->size() == 12 && positions.size() == 12 && positions[11].x == 11.5f);
    EXPECT(!scene.world.route(GuardId{}, positions) && positions.size() == 12 && positions[11].x == 11.5f);
    std::array<float, 20> roomy;
    float cramped[11];
    EXPECT(scene.level.areas(roomy)->size() == 12 && roomy[11] == 1);
    EXPECT(scene.level.areas(cramped).status() == StatusCode::BufferTooSmall);
    EXPECT(scene.level.areas(Span<float>()).status() == StatusCode::BufferTooSmall);
    std::vector<Note> notes(9);
    EXPECT(scene.level.notes(notes) && notes.size() == 1 && notes[0].count == 12);
}

static void a_frame_allocates_nothing() {
    Scene scene;
    std::vector<Event> events;
    std::vector<Line> lines;
    events.reserve(16), lines.reserve(1024);
    Vec3 route[HUNCH_MAX_CORNERS];
    const size_t before = allocations;
    int sightings = 0;
    for (int frame = 0; frame < 100; frame++) {
        EXPECT(scene.world.set_target_pose(scene.target, scene.ahead) && scene.world.step(0.02f));
        EXPECT(scene.world.route(scene.guard, route) && scene.world.draw(LineKind::Zone | LineKind::Route, lines));
        for (const Event &event : *scene.world.events(events)) {
            sightings += event.kind == EventKind::Spotted && event.guard == scene.guard && event.target == scene.target;
        }
    }
    EXPECT(allocations == before && sightings == 1 && lines.at(0).guard == scene.guard);
    const Attention attention = *scene.world.awareness(scene.guard, scene.target);
    EXPECT(attention.awareness == Awareness::Alert && attention.meter == 1);
}

static void guards_obey() {
    Scene scene;
    World &world = scene.world;
    GuardDef brisk = guard_def(Preset::Hard);
    brisk.walk_speed = 2.5f;
    EXPECT(world.set_guard_def(scene.guard, brisk) && world.set_guard_post(scene.guard, scene.ahead));
    EXPECT(scene.after(0.2f).goal.x == 4.5f && scene.after(0).speed == 2.5f);
    const Stop stops[] = {{{8.5f, 0, 0.5f}, {}, 1}};
    EXPECT(world.set_guard_patrol(scene.guard, stops) && scene.after(0.2f).goal.x == 8.5f);
    EXPECT(world.report_unreachable(scene.guard));
    EXPECT(world.stun(scene.guard, 0.5f) && scene.after(0.1f).activity == Activity::Stunned);
    EXPECT(world.send_guard(scene.guard, scene.ahead, true) && scene.after(1).activity == Activity::Sent);
    EXPECT(world.drive_guard(scene.guard) && scene.after(1).activity == Activity::Driven && world.release_guard(scene.guard));
    EXPECT(world.take_over(scene.guard, true) && scene.after(1).activity == Activity::TakenOver);
    EXPECT(world.take_over(scene.guard, false) && world.raise_alarm(scene.squad, scene.ahead));
    EXPECT(scene.after(0.1f).awareness == Awareness::Alert);
    EXPECT(world.call_off(scene.squad) && scene.after(0.1f).awareness == Awareness::Unaware);
    EXPECT(world.set_awareness(scene.guard, scene.target, Awareness::Suspicious, scene.ahead));
    EXPECT(scene.after(0.1f).target == scene.target);
    EXPECT(world.set_squad_def(scene.squad, squad_def(Preset::Easy)) && world.set_target_def(scene.target, target_def()));
    EXPECT(world.remove_target(scene.target) && world.remove_guard(scene.guard) && world.remove_squad(scene.squad));
    EXPECT(!world.set_target_pose(scene.target, {}) && !world.order(scene.guard) && !world.call_off(scene.squad));
}

static void habits_are_read_and_forgotten() {
    Scene scene;
    World &world = scene.world;
    std::vector<Habit> habits;
    EXPECT(world.report_sighting(scene.squad, scene.target, scene.ahead) && world.step(2.5f));
    EXPECT(world.report_sighting(scene.squad, scene.target, {11.5f, 0, 0.5f}, {4, 0, 0}) && world.call_off(scene.squad));
    EXPECT(world.habits(scene.squad, scene.target, habits) && habits.at(0).kind == HabitKind::Way);
    EXPECT(habits[0].target == scene.target && habits[0].position.x == 11.5f && habits[0].direction.x == 1);
    EXPECT(world.forget_habits(scene.squad, {}) && world.habits(scene.squad, {}, habits)->empty());
}

static void fixtures_change() {
    Scene scene;
    World &world = scene.world;
    const Volume box{{4.5f, 1, 0.5f}, {2, 4, 2}, 0}, elsewhere{{9.5f, 1, 0.5f}, {2, 4, 2}, 0};
    const FixtureId light = *world.add_light(box, 0.25f);
    EXPECT(world.set_light(light, 0.5f) && *world.light_at(scene.ahead) == 0.5f);
    EXPECT(world.set_fixture_enabled(light, false) && *world.light_at(scene.ahead) == 1);
    EXPECT(world.set_fixture_enabled(light, true) && world.move_fixture(light, elsewhere));
    EXPECT(*world.light_at({9.5f, 0, 0.5f}) == 0.5f && world.remove_fixture(light) && !world.set_light(light, 1));
    const FixtureId dark = *world.add_light(box, 0), lamp = *world.add_lamp({4.5f, 0.9f, 0.5f});
    EXPECT(world.set_light(lamp, 0.5f) && *world.light_at({4.5f, 0, 0.5f}) == 0.5f);
    ScreenDef wall = screen_def();
    wall.opacity = 1;
    const FixtureId screen = *world.add_screen({{6.5f, 1, 0.5f}, {0.1f, 4, 4}, 0});
    EXPECT(world.set_screen_def(screen, wall) && world.set_lamp_pose(lamp, {8.5f, 0.9f, 0.5f}));
    EXPECT(*world.light_at({4.5f, 0, 0.5f}) == 0 && !world.set_lamp_def(screen, lamp_def()));
    EXPECT(world.set_lamp_carrier(lamp, scene.guard) && *world.light_at({4.5f, 0, 0.5f}) > 0);
    EXPECT(world.remove_fixture(dark) && world.remove_fixture(lamp) && world.remove_fixture(screen));
    EXPECT(world.set_guard_bounds(scene.guard, *world.add_area(box, AreaKind::Bounds)));
    EXPECT(!world.set_guard_bounds(scene.guard, *world.add_blocker(elsewhere)));
    const FixtureId body = *world.add_evidence({2.5f, 0, 0.5f}, 7);
    std::vector<Event> events;
    int finds = 0;
    EXPECT(world.step(3));
    for (const Event &event : *world.events(events)) {
        finds += event.kind == EventKind::FoundEvidence && event.fixture == body && event.tag == 7;
    }
    EXPECT(finds == 1);
}

static void reports_move_the_belief_and_saves_bring_it_back() {
    Scene scene;
    World &world = scene.world;
    std::vector<float> belief;
    std::vector<uint8_t> state, baked;
    std::vector<uint32_t> nodes;
    EXPECT(world.report_sighting(scene.squad, scene.target, {1.5f, 0, 0.5f}, {1, 0, 0}));
    EXPECT(world.report_sighting(scene.squad, scene.target, scene.ahead));
    EXPECT(world.belief(scene.squad, scene.target, belief) && belief[*scene.level.nearest_node(scene.ahead)] > 0.9f);
    const uint64_t hash = *world.state_hash();
    EXPECT(world.save(state) && scene.level.save(baked) && scene.level.visible_nodes(0, nodes)->size() == 12);
    EXPECT(world.report_heard(scene.squad, {9.5f, 0, 0.5f}, 1, 0.5f) && world.report_empty(scene.squad, nodes, 0.5f));
    EXPECT(world.report_view_empty(scene.guard) && world.set_level(*Level::load(baked)) && *world.state_hash() != hash);
    EXPECT(world.restore(state) && *world.state_hash() == hash);
}

static void a_recording_is_kept_until_it_is_stopped() {
    Scene scene;
    World &world = scene.world;
    std::vector<uint8_t> early, late;
    EXPECT(blames(world.save_recording(early), StatusCode::InvalidArgument, "world"));
    EXPECT(blames(world.record(-1), StatusCode::InvalidArgument, "seconds"));
    EXPECT(world.record(60) && world.save_recording(early) && std::memcmp(early.data(), "HUNCHREC", 8) == 0);
    EXPECT(world.set_level(scene.level) && world.step(1) && world.save_recording(late) && late.size() > early.size());
    EXPECT(world.record(0) && !world.save_recording(late));
}

static void the_game_answers_rays() {
    Scene scene;
    WorldDef def = world_def();
    def.max_rays = 4;
    EXPECT(scene.world.set_def(def) && scene.world.set_target_pose(scene.target, scene.ahead));
    Ray rays[4];
    for (const uint32_t blocked : {1u, 0u}) {
        for (int frame = 0; frame < 30; frame++) {
            EXPECT(scene.world.step(0.02f));
            for (const Ray &ray : *scene.world.take_rays(rays)) {
                EXPECT(scene.world.answer_rays(std::array{Answer{ray.ticket, blocked}}));
            }
        }
        EXPECT((scene.after(0).awareness == Awareness::Unaware) == bool(blocked));
    }
}

static void every_source_makes_a_level() {
    std::vector<Vec3> positions;
    std::vector<uint8_t> whole, sliced;
    const Node nodes[] = {{{1, 0, 1}, 0}, {{3, 0, 1}, 0}};
    EXPECT(Level::create_graph(nodes, std::array{Link{0, 1}})->positions(positions)->size() == 2);
    const Mesh navmesh{square, corners, one_quad}, ground{square, two_triangles};
    const NavLink jumps[] = {{{1, 0, 1}, {5, 0, 5}, 1, Access::TargetsOnly}};
    EXPECT(Level::create_navmesh(navmesh, jumps, ground)->save(whole));
    EXPECT(Bake::create_navmesh(navmesh, jumps, ground)->finish()->save(sliced) && whole == sliced);

    LevelDef def = level_def();
    def.host_rays = 1;
    Bake bake = *Bake::create_grid(corridor, 12, 1, def);
    std::vector<Ray> rays(8);
    for (int round = 0; *bake.advance(4) < 1; round++) {
        EXPECT(round < 100);
        for (const Ray &ray : *bake.take_rays(rays)) EXPECT(bake.answer_rays(std::array{Answer{ray.ticket, 1}}));
    }
    std::vector<uint32_t> seen;
    EXPECT(bake.finish()->visible_nodes(0, seen) && seen.size() < 12);
}

static void graphs_are_edited() {
    Builder builder = *Builder::create();
    const uint32_t a = *builder.add({{1, 0, 1}, 0}), b = *builder.add({{2, 0, 1}, 0}), c = *builder.add({});
    std::vector<Link> links;
    EXPECT(builder.set(b, {{3, 0, 1}, 0}) && builder.remove(c) && builder.link({a, b, 1, Access::GuardsOnly}));
    EXPECT(builder.links(links) && links.at(0).to == b && links[0].access == Access::GuardsOnly);
    EXPECT(builder.unlink(a, b) && builder.set_occluders({square, two_triangles}));
    EXPECT(builder.set_walls(std::array{Wall{{0, 0, 4}, {6, 0, 4}, 2}}) && *builder.link_where_clear(5, 0.3f) == 1);
    std::vector<uint8_t> json;
    const Builder copy = *Builder::load(*builder.save(json));
    uint32_t ids[2];
    Node waypoints[2];
    Wall walls[1];
    EXPECT(copy.ids(ids) && ids[1] == b && copy.waypoints(waypoints) && waypoints[1].position.x == 3);
    EXPECT(copy.walls(walls) && walls[0].height == 2 && copy.bake()->finish());
}

static void names_find_ids() {
    Scene scene;
    std::vector<uint8_t> name;
    std::vector<SquadId> squads;
    // A view need not end in a zero.
    EXPECT(scene.world.set_name(uint64_t(scene.guard), std::string_view("Anne", 3)));
    EXPECT(GuardId(*scene.world.find_id("Ann")) == scene.guard && *scene.world.find_id("Anne") == 0);
    EXPECT(scene.world.name(uint64_t(scene.guard), name) && name == std::vector<uint8_t>{'A', 'n', 'n'});
    EXPECT(scene.world.set_name(uint64_t(scene.guard), {}) && *scene.world.find_id("Ann") == 0);
    EXPECT(scene.world.squads(squads) && squads == std::vector{scene.squad});
}

static void members_are_described_before_there_is_a_level() {
    World world = *World::create_without_level();
    const SquadId squad = *world.sync_squad("watch", squad_def());
    const Stop stops[] = {{{3.5f, 0, 0.5f}, {}, 1}, {{8.5f, 0, 0.5f}, {}, 1}};
    GuardSetup sentry;
    sentry.position = {0.5f, 0, 0.5f};
    CameraSetup mount;
    mount.position = {11.5f, 2, 0.5f};
    mount.facing = {1, 0, 0};
    TargetSetup thief;
    thief.position = {NAN, 0, 0};
    FixtureSetup shade;
    shade.kind = FixtureKind::Light;
    shade.volume = {{4.5f, 1, 0.5f}, {2, 4, 2}, 0};
    const auto sync_guard = [&] { return *world.sync_guard(1, squad, 0, sentry, guard_def(), stops); };
    const GuardId guard = sync_guard(), camera = *world.sync_camera(2, squad, mount, camera_def());
    EXPECT(world.sync_world(world_def(), 0) && world.sync_target(3, thief, target_def()));
    EXPECT(world.sync_fixture(4, shade));

    uint64_t key;
    EXPECT(blames(world.take_problem(key), StatusCode::InvalidArgument, "position") && key == 3);
    EXPECT(world.take_problem(key) && key == 0 && *world.member_key(uint64_t(camera)) == 2);
    EXPECT(world.set_level(*Level::create_grid(corridor, 12, 1)) && world.step(0.2f));
    EXPECT(world.order(guard)->goal.x == 3.5f && *world.light_at({4.5f, 0, 0.5f}) == 0);
    const size_t before = allocations;
    EXPECT(sync_guard() == guard && *world.sync_squad("watch", squad_def()) == squad && allocations == before);

    using namespace std::string_view_literals;
    const uint64_t keys[] = {1, 2};
    std::vector<uint8_t> state;
    EXPECT(world.name_members(keys, "sentry\0camera\0"sv) && world.save(state) && world.remove_member(2));
    EXPECT(world.restore_members(state) && sync_guard() == guard && !world.order(camera));
}

static void a_bake_says_what_it_took_and_when_it_is_stale() {
    const Mesh navmesh{square, corners, one_quad}, ground{square, two_triangles};
    const LevelSummary summary = *Level::create_navmesh(navmesh, {}, ground)->summary();
    EXPECT(summary.wall_source == WallSource::Occluders && summary.floor_triangles == 2 && summary.wall_triangles == 0);
    EXPECT(*fingerprint(navmesh, {}, ground) != 0 && *fingerprint(navmesh, {}, ground) != *fingerprint(navmesh));
    EXPECT(*fingerprint(corridor, 12, 1) != *fingerprint(corridor, 6, 2) && !fingerprint(corridor, 12, 2));
}

static void a_guard_can_be_shown() {
    Scene scene;
    std::vector<ConeVertex> cone;
    EXPECT(scene.world.sight_cone(scene.guard, scene.target, 1, cone) && !cone.empty() && cone.size() % 3 == 0);
    for (const ConeVertex &vertex : cone) EXPECT(vertex.stance == Stance::Crouching && vertex.position.x < 12.1f);
    const Posture posture = *scene.world.posture(scene.guard, {0, 0, 1}, 0, 0.1f);
    EXPECT(posture.facing.x > 0.99f && posture.head_yaw < 0 && posture.turn_speed < 0);
    std::vector<Line> lines;
    EXPECT(!scene.world.storey_lines(31, 0, 3, lines)->empty() && scene.world.storey_lines(31, 3, 6, lines)->empty());
}

static void markers_name_rooms() {
    uint8_t cells[9 * 4];
    for (int cell = 0; cell < 9 * 4; cell++) cells[cell] = cell % 9 != 4 || cell / 9 == 1;
    const Level level = *Level::create_grid(cells, 9, 4);
    World world = *World::create(level);
    const SquadId squad = *world.add_squad();
    const uint32_t room = *world.room_at({7, 0, 2});
    std::vector<uint32_t> rooms;
    EXPECT(level.summary()->room_count == 2 && level.room(room)->position.x > 5 && !level.room(2));
    EXPECT(level.opening(0)->other_room == room && level.node_rooms(rooms) && rooms.back() == room);
    EXPECT(world.set_marker_name(*world.add_marker({8, 0, 3}, MarkerKind::Room, ""), "vault"));
    std::vector<uint8_t> name;
    std::vector<float> belief;
    EXPECT(world.room_name(room, name)->size() == 5 && world.opening_name(0, name)->empty());
    EXPECT(world.room_belief(squad, {}, belief) && *world.belief_in_room(squad, {}, "vault") == belief[room]);
}

static void a_guard_with_the_key_locks_a_door_behind_itself() {
    Scene scene;
    World &world = scene.world;
    const FixtureId door = *world.add_door({{3.5f, 1, 0.5f}, {0.2f, 2, 1}, 0}, DoorState::Locked);
    GuardDef def = guard_def();
    def.keys = 2;
    EXPECT(world.set_door_keys(door, 6) && world.set_fixture_watched(door, true) && world.set_guard_def(scene.guard, def));
    EXPECT(blames(world.set_door_keys(door, 1 << 16), StatusCode::InvalidArgument, "keys"));
    EXPECT(world.send_guard(scene.guard, {10.5f, 0, 0.5f}, false));
    Order order = scene.after(0.1f);
    for (float x = 0.5f; x < 10 && order.chore == Chore::Nothing; x += 0.1f) {
        if (order.door == door) EXPECT(world.set_door(door, DoorState::Open));
        EXPECT(world.set_guard_pose(scene.guard, {x, 0, 0.5f}, {1, 0, 0}));
        order = scene.after(0.1f);
    }
    EXPECT(order.chore == Chore::LockDoor && order.chore_fixture == door && order.chore_guard == GuardId{});
    EXPECT(order.chore_place.x == 3.5f);
}

int main() {
    errors_are_values();
    owners_move();
    vectors_grow_and_arrays_do_not();
    a_frame_allocates_nothing();
    guards_obey();
    habits_are_read_and_forgotten();
    fixtures_change();
    reports_move_the_belief_and_saves_bring_it_back();
    a_recording_is_kept_until_it_is_stopped();
    the_game_answers_rays();
    every_source_makes_a_level();
    a_bake_says_what_it_took_and_when_it_is_stale();
    a_guard_can_be_shown();
    graphs_are_edited();
    names_find_ids();
    markers_name_rooms();
    a_guard_with_the_key_locks_a_door_behind_itself();
    members_are_described_before_there_is_a_level();
}
