// The C ABI as C and C++ see it: the worked example, then every way of getting a call wrong.
#include <hunch.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static HunchError error;
static int checks;

static void check(int holds, int line) {
    checks++;
    if (!holds) {
        fprintf(stderr, "abi.c:%d failed; the last message was \"%s\"\n", line, error.message);
        exit(1);
    }
}

static int refused(HunchStatus status, HunchStatus expected, const char *argument) {
    const size_t length = strlen(argument);
    return status == expected && error.status == expected && strncmp(error.message, argument, length) == 0 &&
           error.message[length] == ':';
}

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == HUNCH_STATUS_OK)
#define INVALID(call, argument) CHECK(refused(call, HUNCH_STATUS_INVALID_ARGUMENT, argument))
#define STALE(call, argument) CHECK(refused(call, HUNCH_STATUS_STALE_ID, argument))

enum { R, D, H1, H0, H2, NODES };
static const HunchNode nodes[] = {{{0, 0, 0}, 0}, {{0, 0, 1}, 0}, {{0, 0, 2}, 0}, {{-1, 0, 2}, 0}, {{1, 0, 2}, 0}};
static const HunchLink links[] = {{R, D, 0, 0}, {D, H1, 0, 0}, {H1, H0, 0, 0}, {H1, H2, 0, 0}};
static const HunchVec3 origin = {0, 0, 0}, nowhere = {0, NAN, 0};

static HunchLevel *level;
static HunchWorld *world;
static HunchSquadId squad;
static HunchTargetId target;
static HunchGuardId guard;

static void the_worked_example_gives_25_in_28(void) {
    HunchWorldDef def;
    const uint32_t seen[] = {D, H1, H2};
    float belief[NODES];
    OK(hunch_world_def_init(&def, sizeof def, &error));
    def.motion = HUNCH_MOTION_EQUAL_SPLIT;
    def.hops_per_second = 1;
    OK(hunch_level_create_graph(nodes, NODES, links, 4, NULL, 0, NULL, &level, &error));
    OK(hunch_world_create(HUNCH_ABI_VERSION, level, &def, &world, &error));
    OK(hunch_add_squad(world, NULL, &squad, &error));
    OK(hunch_add_target(world, NULL, &target, &error));
    OK(hunch_add_guard(world, squad, &nodes[H2].position, NULL, NULL, &guard, &error));
    OK(hunch_report_sighting(world, squad, target, &nodes[R].position, NULL, &error));
    OK(hunch_step(world, 3, &error));
    OK(hunch_report_empty(world, squad, seen, 3, 1, &error));
    OK(hunch_get_belief(world, squad, target, belief, NODES, NULL, &error));
    printf("R %.6f, H0 %.6f\n", belief[R], belief[H0]);
    CHECK(fabs(belief[R] - 25.0 / 28) < 1e-6 && fabs(belief[H0] - 3.0 / 28) < 1e-6);
    CHECK(belief[D] == 0 && belief[H1] == 0 && belief[H2] == 0);
}

static void bad_levels_are_refused(void) {
    HunchLevel *made = NULL;
    const HunchLink far_link = {0, NODES, 0, 0}, odd_link = {0, 1, 0, 6};
    const HunchNode bad_node = {{NAN, 0, 0}, 0};
    const uint8_t cell = 1;
    uint32_t node = 77;
    INVALID(hunch_level_create_graph(NULL, 1, NULL, 0, NULL, 0, NULL, &made, &error), "nodes");
    INVALID(hunch_level_create_graph(NULL, 0, NULL, 0, NULL, 0, NULL, &made, &error), "nodes");
    INVALID(hunch_level_create_graph(&bad_node, 1, NULL, 0, NULL, 0, NULL, &made, &error), "nodes[0].position");
    INVALID(hunch_level_create_graph(nodes, NODES, &far_link, 1, NULL, 0, NULL, &made, &error), "links[0].to");
    INVALID(hunch_level_create_graph(nodes, NODES, &odd_link, 1, NULL, 0, NULL, &made, &error), "links[0].access");
    INVALID(hunch_level_create_graph(nodes, NODES, NULL, 0, NULL, 1, NULL, &made, &error), "walls");
    INVALID(hunch_level_create_graph(nodes, NODES, NULL, 0, NULL, 0, NULL, NULL, &error), "level");
    INVALID(hunch_level_create_grid(NULL, 1, 1, NULL, &made, &error), "cells");
    CHECK(refused(hunch_level_create_grid(&cell, UINT32_MAX, UINT32_MAX, NULL, &made, &error), HUNCH_STATUS_TOO_LARGE,
                  "cells"));
    INVALID(hunch_level_nearest_node(NULL, &origin, &node, &error), "level");
    INVALID(hunch_level_nearest_node(level, &nowhere, &node, &error), "position");
    INVALID(hunch_level_visible_nodes(level, NODES, NULL, 0, &node, &error), "node");
    CHECK(made == NULL && node == 77);
}

static void bad_calls_are_refused_and_change_nothing(void) {
    float before[NODES], after[NODES];
    const uint32_t one_too_far[] = {R, NODES};
    HunchOrder order;
    HunchWorld *made = NULL;
    HunchGuardId removed, next;
    OK(hunch_add_guard(world, squad, &origin, NULL, NULL, &removed, &error));
    OK(hunch_remove_guard(world, removed, &error));
    OK(hunch_get_belief(world, squad, 0, before, NODES, NULL, &error));

    CHECK(refused(hunch_world_create(HUNCH_ABI_VERSION + 1, level, NULL, &made, &error), HUNCH_STATUS_WRONG_VERSION,
                  "abi_version"));
    INVALID(hunch_world_create(HUNCH_ABI_VERSION, NULL, NULL, &made, &error), "level");
    INVALID(hunch_step(NULL, 1, &error), "world");
    INVALID(hunch_step(world, NAN, &error), "seconds");
    CHECK(hunch_step(world, -1, NULL) == HUNCH_STATUS_INVALID_ARGUMENT);
    INVALID(hunch_add_squad(world, NULL, NULL, &error), "squad");
    INVALID(hunch_add_guard(world, squad, NULL, NULL, NULL, &next, &error), "position");
    INVALID(hunch_add_guard(world, squad, &origin, NULL, NULL, NULL, &error), "guard");
    INVALID(hunch_set_guard_pose(world, guard, &origin, &nowhere, &error), "facing");
    INVALID(hunch_report_sighting(world, squad, target, &nowhere, NULL, &error), "position");
    INVALID(hunch_report_empty(world, squad, one_too_far, 2, 1, &error), "nodes[1]");
    INVALID(hunch_report_empty(world, squad, NULL, 1, 1, &error), "nodes");
    INVALID(hunch_report_view_empty(world, guard, NAN, &error), "chance");
    INVALID(hunch_report_heard(world, squad, &origin, 1, INFINITY, &error), "trust");
    INVALID(hunch_get_order(world, guard, NULL, sizeof order, &error), "order");
    INVALID(hunch_get_order(world, guard, &order, 0, &error), "size");
    INVALID(hunch_get_belief(world, squad, 0, NULL, NODES, NULL, &error), "belief");
    STALE(hunch_get_order(world, 0, &order, sizeof order, &error), "guard");
    STALE(hunch_get_order(world, squad, &order, sizeof order, &error), "guard");
    STALE(hunch_remove_guard(world, removed, &error), "guard");
    STALE(hunch_report_unreachable(world, removed, &error), "guard");
    STALE(hunch_call_off(world, guard, &error), "squad");
    STALE(hunch_forget_habits(world, squad, guard, &error), "target");
    STALE(hunch_get_habits(world, guard, 0, NULL, 0, NULL, &error), "squad");
    STALE(hunch_remove_squad(world, target, &error), "squad");
    STALE(hunch_remove_target(world, squad, &error), "target");
    STALE(hunch_get_belief(world, squad, guard, before, NODES, NULL, &error), "target");

    OK(hunch_report_empty(world, squad, NULL, 0, 1, &error));
    OK(hunch_get_belief(world, squad, 0, after, NODES, NULL, &error));
    CHECK(memcmp(before, after, sizeof before) == 0 && made == NULL);
    OK(hunch_add_guard(world, squad, &origin, NULL, NULL, &next, &error));
    CHECK(next != removed && (uint16_t)next == (uint16_t)removed && next <= INT64_MAX);
    STALE(hunch_set_guard_pose(world, removed, &origin, NULL, &error), "guard");
}

static void structs_from_older_and_newer_headers_work(void) {
    struct {
        HunchGuardDef def;
        uint32_t added_later;
    } newer;
    HunchWorldDef def;
    HunchWorld *made = NULL;
    HunchGuardId added;
    HunchOrder order;
    const uint32_t older_size = offsetof(HunchGuardDef, turn_rate);

    memset(&newer, 0xff, sizeof newer);
    OK(hunch_guard_def_init(&newer.def, older_size, HUNCH_PRESET_NORMAL, &error));
    CHECK(newer.def.size == older_size && newer.def.run_speed > 0 && isnan(newer.def.turn_rate));
    OK(hunch_add_guard(world, squad, &origin, NULL, &newer.def, &added, &error));
    OK(hunch_guard_def_init(&newer.def, sizeof newer, HUNCH_PRESET_HARD, &error));
    CHECK(newer.added_later == 0);
    OK(hunch_add_guard(world, squad, &origin, NULL, &newer.def, &added, &error));

    order.focus = -1;
    OK(hunch_get_order(world, guard, &order, offsetof(HunchOrder, focus), &error));
    CHECK(order.activity != HUNCH_ACTIVITY_IDLE && order.focus == -1);

    memset(&def, 0, sizeof def);
    INVALID(hunch_world_create(HUNCH_ABI_VERSION, level, &def, &made, &error), "def.size");
    OK(hunch_world_def_init(&def, sizeof def, &error));
    def.motion = 2;
    INVALID(hunch_world_create(HUNCH_ABI_VERSION, level, &def, &made, &error), "def.motion");
}

static void buffers_say_how_much_room_they_need(void) {
    HunchVec3 points[HUNCH_MAX_CORNERS];
    uint32_t count = 0, visible[NODES];
    OK(hunch_level_positions(level, NULL, 0, &count, &error));
    CHECK(count == NODES);
    points[0].x = 77;
    CHECK(refused(hunch_level_positions(level, points, 2, &count, &error), HUNCH_STATUS_BUFFER_TOO_SMALL, "capacity"));
    CHECK(count == NODES && points[0].x == 77);
    OK(hunch_level_visible_nodes(level, R, visible, NODES, &count, &error));
    CHECK(count == 3 && visible[2] == H1);

    // The world keeps its level alive.
    hunch_level_destroy(level);
    OK(hunch_report_sighting(world, squad, target, &origin, NULL, &error));
    OK(hunch_step(world, 0.1f, &error));
    OK(hunch_get_route(world, guard, points, HUNCH_MAX_CORNERS, &count, &error));
    CHECK(count == 2 && points[0].z == 2 && points[1].z == 0);
}

static int told(HunchEventKind kind) {
    HunchEvent events[16];
    uint32_t count;
    OK(hunch_get_events(world, events, 16, &count, &error));
    while (count > 0 && events[count - 1].kind != kind) {
        count--;
    }
    return count > 0;
}

static void the_whole_guard_works(void) {
    static uint8_t saved[1 << 16];
    static HunchLine lines[256];
    const uint8_t cells[] = {1, 1, 1, 1, 1, 1};
    const HunchVec3 post = {0.5f, 0, 0.5f}, east = {1, 0, 0}, behind_door = {4.5f, 0, 0.5f};
    const HunchVolume doorway = {{3, 1, 0.5f}, {0.1f, 2, 1}, 0}, inside_out = {{0, 0, 0}, {-1, 1, 1}, 0};
    const HunchStop stop = {{1.5f, 0, 0.5f}, {0, 0, 0}, NAN};
    HunchFixtureId door, other;
    HunchAwareness awareness;
    HunchTargetDef def;
    HunchOrder order;
    uint32_t count, line_count;
    float meter;
    hunch_world_destroy(world);
    OK(hunch_level_create_grid(cells, 6, 1, NULL, &level, &error));
    OK(hunch_world_create(HUNCH_ABI_VERSION, level, NULL, &world, &error));
    OK(hunch_add_squad(world, NULL, &squad, &error));
    OK(hunch_add_guard(world, squad, &post, &east, NULL, &guard, &error));
    OK(hunch_target_def_init(&def, sizeof def, &error));
    OK(hunch_add_target(world, &def, &target, &error));
    OK(hunch_add_door(world, &doorway, HUNCH_DOOR_STATE_CLOSED, &door, &error));
    OK(hunch_add_hiding_spot(world, &post, &other, &error));
    OK(hunch_set_target_pose(world, target, &behind_door, HUNCH_STANCE_STANDING, &error));

    INVALID(hunch_add_door(world, &doorway, 3, &other, &error), "state");
    INVALID(hunch_add_blocker(world, &inside_out, &other, &error), "volume.size");
    INVALID(hunch_add_light(world, &doorway, 2, &other, &error), "brightness");
    INVALID(hunch_add_area(world, NULL, HUNCH_AREA_KIND_SAFE, &other, &error), "volume");
    INVALID(hunch_add_evidence(world, &nowhere, 0, &other, &error), "position");
    INVALID(hunch_set_door(world, other, HUNCH_DOOR_STATE_OPEN, &error), "door");
    INVALID(hunch_set_guard_bounds(world, guard, door, &error), "area");
    INVALID(hunch_set_target_pose(world, target, &post, 3, &error), "stance");
    INVALID(hunch_make_noise(world, &post, 10, 4, 0, &error), "kind");
    INVALID(hunch_set_awareness(world, guard, target, 3, &post, &error), "awareness");
    INVALID(hunch_set_guard_patrol(world, guard, &stop, 1, &error), "stops[0].wait");
    INVALID(hunch_stun(world, guard, -1, &error), "seconds");
    INVALID(hunch_get_awareness(world, guard, target, &awareness, NULL, &error), "meter");
    INVALID(hunch_world_set_level(world, NULL, &error), "level");
    INVALID(hunch_move_fixture(world, other, NULL, &error), "volume");
    INVALID(hunch_set_light(world, door, 1, &error), "light");
    OK(hunch_get_light_at(world, &post, &meter, &error));
    CHECK(meter == 1);
    {
        HunchLampDef lamp_def;
        HunchScreenDef screen_def;
        HunchLampSetup setup = {sizeof setup, {0, 0, 0}, {0, 0, 0}, 0, 0, 0};
        HunchFixtureId lamp, screen;
        OK(hunch_lamp_def_init(&lamp_def, sizeof lamp_def, &error));
        OK(hunch_screen_def_init(&screen_def, sizeof screen_def, &error));
        OK(hunch_add_lamp(world, &post, NULL, NULL, &lamp, &error));
        OK(hunch_add_screen(world, &doorway, &screen_def, &screen, &error));
        OK(hunch_set_lamp_pose(world, lamp, &behind_door, &east, &error));
        OK(hunch_set_lamp_carrier(world, lamp, guard, &error));
        lamp_def.range = -1, screen_def.opacity = 2;
        INVALID(hunch_set_lamp_def(world, lamp, &lamp_def, &error), "def.range");
        INVALID(hunch_set_screen_def(world, screen, &screen_def, &error), "def.opacity");
        INVALID(hunch_set_lamp_carrier(world, screen, guard, &error), "lamp");
        OK(hunch_remove_fixture(world, screen, &error));
        OK(hunch_sync_lamp(world, 1, 0, &setup, NULL, &lamp, &error));
        CHECK(lamp != 0);
    }
    OK(hunch_world_set_def(world, NULL, &error));
    OK(hunch_remove_fixture(world, other, &error));
    STALE(hunch_set_fixture_enabled(world, other, 1, &error), "fixture");

    OK(hunch_step(world, 0.5f, &error));
    CHECK(!told(HUNCH_EVENT_KIND_SPOTTED));
    OK(hunch_world_save(world, saved, sizeof saved, &count, &error));
    OK(hunch_set_door(world, door, HUNCH_DOOR_STATE_OPEN, &error));
    OK(hunch_step(world, 0.1f, &error));
    OK(hunch_get_order(world, guard, &order, sizeof order, &error));
    CHECK(told(HUNCH_EVENT_KIND_SPOTTED) && order.activity == HUNCH_ACTIVITY_CHASE && order.target == target);
    OK(hunch_get_lines(world, HUNCH_LINE_KIND_ROUTE, lines, 256, &line_count, &error));
    CHECK(line_count == 1 && lines[0].guard == guard && lines[0].to.x == behind_door.x);

    CHECK(refused(hunch_world_restore(world, saved, count - 1, &error), HUNCH_STATUS_BAD_FILE, "bytes"));
    OK(hunch_world_set_level(world, level, &error));
    OK(hunch_get_awareness(world, guard, target, &awareness, &meter, &error));
    CHECK(awareness == HUNCH_AWARENESS_ALERT && meter == 1);
    OK(hunch_world_restore(world, saved, count, &error));
    OK(hunch_get_awareness(world, guard, target, &awareness, &meter, &error));
    CHECK(awareness == HUNCH_AWARENESS_UNAWARE && meter == 0);
    hunch_level_destroy(level);
}

static void levels_can_be_imported_edited_and_baked(void) {
    static uint8_t bytes[1 << 14];
    const HunchVec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {4, 0, 2}, {0, 0, 2}};
    const uint32_t indices[] = {0, 1, 2, 3}, size = 4;
    const HunchMesh floor = {corners, indices, &size, 4, 4, 1}, too_few = {corners, indices, &size, 3, 4, 1};
    const HunchNavLink into_thin_air = {{1, 0, 1}, {9, 9, 9}, 0, 0};
    HunchNote notes[4];
    HunchLevelDef def;
    HunchBuilder *builder, *copy;
    HunchBake *bake;
    HunchLink link = {0, 0, 1, HUNCH_ACCESS_TARGETS_ONLY};
    HunchRay rays[8];
    uint32_t count, ids[3];
    float progress = 0;

    INVALID(hunch_level_create_navmesh(NULL, NULL, 0, NULL, NULL, &level, &error), "navmesh");
    INVALID(hunch_level_create_navmesh(&floor, NULL, 0, &too_few, NULL, &level, &error), "occluders.indices[3]");
    OK(hunch_level_create_navmesh(&floor, &into_thin_air, 1, NULL, NULL, &level, &error));
    OK(hunch_level_save(level, bytes, sizeof bytes, &count, &error));
    hunch_level_destroy(level);
    CHECK(refused(hunch_level_load(bytes, count - 4, &level, &error), HUNCH_STATUS_BAD_FILE, "bytes"));
    OK(hunch_level_load(bytes, count, &level, &error));
    OK(hunch_level_notes(level, notes, 4, &count, &error));
    CHECK(count == 2 && notes[0].kind == HUNCH_NOTE_KIND_DROPPED_LINK && notes[1].count == 8);
    hunch_level_destroy(level);

    OK(hunch_builder_create(&builder, &error));
    OK(hunch_builder_add(builder, &nodes[R], &ids[0], &error));
    OK(hunch_builder_add(builder, &nodes[D], &link.from, &error));
    OK(hunch_builder_add(builder, &nodes[H1], &link.to, &error));
    OK(hunch_builder_set_occluders(builder, &floor, &error));
    OK(hunch_builder_link_where_clear(builder, 5, 0, &count, &error));
    CHECK(count == 2);
    OK(hunch_builder_link(builder, &link, &error));
    OK(hunch_builder_remove(builder, ids[0], &error));
    STALE(hunch_builder_set(builder, ids[0], &nodes[R], &error), "waypoint");
    STALE(hunch_builder_unlink(builder, link.from, ids[0], &error), "to");
    OK(hunch_builder_save(builder, bytes, sizeof bytes, &count, &error));
    OK(hunch_builder_load(bytes, count, &copy, &error));
    OK(hunch_builder_ids(copy, ids, 3, &count, &error));
    CHECK(count == 2 && ids[0] == link.from);
    OK(hunch_builder_links(copy, &link, 1, NULL, &error));
    CHECK(link.one_way == 1 && link.access == HUNCH_ACCESS_TARGETS_ONLY);

    OK(hunch_level_def_init(&def, sizeof def, &error));
    def.host_rays = 1;
    OK(hunch_builder_bake(copy, &def, &bake, &error));
    hunch_builder_destroy(builder);
    hunch_builder_destroy(copy);
    INVALID(hunch_bake_finish(bake, &level, &error), "def.host_rays");
    while (progress < 1) {
        OK(hunch_bake_take_rays(bake, rays, 1, &count, &error));
        const HunchAnswer answer = {rays[0].ticket, rays[0].from.z < rays[0].to.z};
        OK(hunch_bake_answer_rays(bake, &answer, count, &error));
        OK(hunch_bake_advance(bake, 100, &progress, &error));
    }
    OK(hunch_bake_finish(bake, &level, &error));
    INVALID(hunch_bake_advance(bake, 1, &progress, &error), "bake");
    hunch_bake_destroy(bake);
    OK(hunch_level_visible_nodes(level, 0, NULL, 0, &ids[0], &error));
    OK(hunch_level_visible_nodes(level, 1, NULL, 0, &ids[1], &error));
    CHECK(ids[0] == 1 && ids[1] == 2);
    hunch_level_destroy(level);

    INVALID(hunch_take_rays(world, rays, 8, NULL, &error), "count");
    INVALID(hunch_answer_rays(world, NULL, 1, &error), "answers");
    OK(hunch_take_rays(world, rays, 8, &count, &error));
    CHECK(count == 0);
}

#define TEXT(literal) (const uint8_t *)literal, sizeof literal - 1

static void names_outlast_a_restore(void) {
    static uint8_t saved[1 << 16], long_name[HUNCH_MAX_NAME + 1];
    uint8_t name[8];
    uint32_t count, length;
    uint64_t id = 77;
    HunchSquadId squads[2];
    memset(long_name, 'a', sizeof long_name);
    OK(hunch_set_name(world, guard, TEXT("Zo\xc3\xab"), &error));
    OK(hunch_get_name(world, guard, name, sizeof name, &length, &error));
    CHECK(length == 4 && memcmp(name, "Zo\xc3\xab", 4) == 0);
    INVALID(hunch_set_name(world, target, name, length, &error), "name");
    INVALID(hunch_set_name(world, target, TEXT("\xff"), &error), "name");
    INVALID(hunch_set_name(world, target, NULL, 1, &error), "name");
    CHECK(refused(hunch_set_name(world, target, long_name, sizeof long_name, &error), HUNCH_STATUS_TOO_LARGE, "name"));
    STALE(hunch_set_name(world, 7, TEXT("nobody"), &error), "id");

    OK(hunch_world_save(world, saved, sizeof saved, &count, &error));
    OK(hunch_set_name(world, guard, NULL, 0, &error));
    OK(hunch_find_id(world, name, length, &id, &error));
    CHECK(id == 0);
    OK(hunch_world_restore(world, saved, count, &error));
    OK(hunch_find_id(world, name, length, &id, &error));
    OK(hunch_get_squads(world, squads, 2, &count, &error));
    CHECK(id == guard && count == 1 && squads[0] == squad);
}

static HunchLevel *corridor(void) {
    const uint8_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    HunchLevel *made;
    OK(hunch_level_create_grid(cells, 12, 1, NULL, &made, &error));
    return made;
}

static HunchOrder order_after(float seconds) {
    HunchOrder order;
    OK(hunch_step(world, seconds, &error));
    OK(hunch_get_order(world, guard, &order, sizeof order, &error));
    return order;
}

static void a_world_takes_commands_before_it_has_a_level(void) {
    const HunchVec3 post = {0.5f, 0, 0.5f}, far_end = {10.5f, 0, 0.5f};
    uint32_t count;
    hunch_world_destroy(world);
    CHECK(refused(hunch_world_create_without_level(HUNCH_ABI_VERSION + 1, NULL, &world, &error),
                  HUNCH_STATUS_WRONG_VERSION, "abi_version"));
    OK(hunch_world_create_without_level(HUNCH_ABI_VERSION, NULL, &world, &error));
    OK(hunch_world_record(world, 60, &error));
    OK(hunch_add_squad(world, NULL, &squad, &error));
    OK(hunch_add_guard(world, squad, &post, NULL, NULL, &guard, &error));
    OK(hunch_add_target(world, NULL, &target, &error));
    OK(hunch_report_sighting(world, squad, target, &far_end, NULL, &error));
    // If these steps counted, the guard would give up.
    for (int step = 0; step < 10; step++) CHECK(order_after(4).speed == 0);
    INVALID(hunch_world_save_recording(world, NULL, 0, &count, &error), "world");

    level = corridor();
    OK(hunch_world_set_level(world, level, &error));
    hunch_level_destroy(level);
    const HunchOrder order = order_after(0.1f);
    CHECK(order.awareness == HUNCH_AWARENESS_ALERT && order.speed > 0 && order.goal.x > 8);
    OK(hunch_world_save_recording(world, NULL, 0, &count, &error));
    CHECK(count > 0);
}

enum { GUARD_KEY = 7, CAMERA_KEY, TARGET_KEY, LIGHT_KEY };

static void begin_a_world_of_members(void) {
    hunch_world_destroy(world);
    level = corridor();
    OK(hunch_world_create(HUNCH_ABI_VERSION, level, NULL, &world, &error));
    hunch_level_destroy(level);
    OK(hunch_sync_world(world, NULL, 0, &error));
    OK(hunch_sync_squad(world, TEXT("watch"), NULL, &squad, &error));
}

static HunchStatus sync_guard(uint64_t key, const HunchStop *stops, uint32_t stop_count, uint32_t stop_size) {
    const HunchGuardSetup setup = {sizeof setup, {0.5f, 0, 0.5f}, {1, 0, 0}, 0, HUNCH_ROUTINE_KIND_PATROL, 0};
    return hunch_sync_guard(world, key, squad, 0, &setup, NULL, stops, stop_count, stop_size, &guard, &error);
}

static void members_follow_their_descriptions(void) {
    const HunchVolume box = {{4.5f, 1, 0.5f}, {2, 4, 2}, 0};
    HunchFixtureSetup shade = {sizeof shade, HUNCH_FIXTURE_KIND_LIGHT, box, 0, 0, 0.25f, 0, 0, 0, 0, 0, 0, 0};
    HunchTargetSetup thief = {sizeof thief, {9.5f, 0, 0.5f}, HUNCH_STANCE_STANDING, 0};
    const HunchCameraSetup mount = {sizeof mount, {11.5f, 2, 0.5f}, {-1, -0.3f, 0}, HUNCH_PRESET_NORMAL, 0};
    const HunchVec3 in_shade = {4.5f, 0, 0.5f};
    HunchCameraDef def;
    HunchError problem;
    HunchFixtureId light, again;
    uint64_t key;
    float brightness;
    begin_a_world_of_members();
    OK(hunch_sync_fixture(world, LIGHT_KEY, &shade, &light, &error));

    // A wrong property is one problem however often it is sent, and the old value stays.
    shade.brightness = 2;
    OK(hunch_sync_fixture(world, LIGHT_KEY, &shade, &again, &error));
    OK(hunch_sync_fixture(world, LIGHT_KEY, &shade, &again, &error));
    OK(hunch_take_problem(world, &key, &problem, &error));
    CHECK(key == LIGHT_KEY && problem.status == HUNCH_STATUS_INVALID_ARGUMENT && strstr(problem.message, "brightness"));
    OK(hunch_take_problem(world, &key, &problem, &error));
    OK(hunch_get_light_at(world, &in_shade, &brightness, &error));
    CHECK(problem.status == HUNCH_STATUS_OK && again == light && brightness == 0.25f);
    OK(hunch_get_member_key(world, light, &key, &error));
    CHECK(key == LIGHT_KEY);
    OK(hunch_get_member_id(world, LIGHT_KEY, &key, &error));
    CHECK(key == light);
    OK(hunch_remove_member(world, LIGHT_KEY, &error));
    OK(hunch_remove_member(world, LIGHT_KEY, &error));
    OK(hunch_get_member_key(world, light, &key, &error));
    OK(hunch_get_light_at(world, &in_shade, &brightness, &error));
    CHECK(key == 0 && brightness == 1);

    OK(hunch_camera_def_init(&def, sizeof def, &error));
    def.notice_time = 0;
    OK(hunch_sync_camera(world, CAMERA_KEY, squad, &mount, &def, &guard, &error));
    OK(hunch_sync_target(world, TARGET_KEY, &thief, NULL, &target, &error));
    const HunchOrder order = order_after(0.2f);
    CHECK(order.target == target && order.awareness == HUNCH_AWARENESS_ALERT && order.speed == 0);

    INVALID(hunch_sync_target(world, 0, &thief, NULL, &target, &error), "key");
    INVALID(hunch_sync_target(world, TARGET_KEY, NULL, NULL, &target, &error), "setup");
    INVALID(hunch_take_problem(world, &key, NULL, &error), "problem");
    thief.stance = 3;
    INVALID(hunch_sync_target(world, TARGET_KEY, &thief, NULL, &target, &error), "setup.stance");
    thief.size = 0;
    INVALID(hunch_sync_target(world, TARGET_KEY, &thief, NULL, &target, &error), "setup.size");
}

static void stops_from_a_newer_header_work(void) {
    const HunchStop stops[] = {{{3.5f, 0, 0.5f}, {0, 0, 0}, 1}, {{8.5f, 0, 0.5f}, {0, 0, 1}, 2}};
    struct {
        HunchStop stop;
        float added_later[3];
    } newer[2];
    uint64_t hashes[2];
    memset(newer, 0xff, sizeof newer);
    newer[0].stop = stops[0];
    newer[1].stop = stops[1];
    for (int is_newer = 0; is_newer < 2; is_newer++) {
        begin_a_world_of_members();
        OK(is_newer ? sync_guard(GUARD_KEY, &newer[0].stop, 2, sizeof newer[0])
                    : sync_guard(GUARD_KEY, stops, 2, sizeof stops[0]));
        CHECK(order_after(0.2f).goal.x == 3.5f);
        OK(hunch_world_state_hash(world, &hashes[is_newer], &error));
    }
    CHECK(hashes[0] == hashes[1]);
    INVALID(sync_guard(GUARD_KEY, stops, 2, 0), "stops.size");
    INVALID(sync_guard(GUARD_KEY, NULL, 2, sizeof stops[0]), "stops");
}

static void members_are_restored_by_name(void) {
    static uint8_t saved[1 << 16];
    const uint64_t first_keys[] = {1, 2}, second_keys[] = {30, 40};
    HunchGuardId stunned;
    uint32_t count;
    begin_a_world_of_members();
    OK(sync_guard(1, NULL, 0, sizeof(HunchStop)));
    OK(sync_guard(2, NULL, 0, sizeof(HunchStop)));
    stunned = guard;
    OK(hunch_stun(world, stunned, 60, &error));
    INVALID(hunch_name_members(world, first_keys, 2, TEXT("Ann\0"), &error), "names");
    OK(hunch_name_members(world, first_keys, 2, TEXT("Ann\0Bob\0"), &error));
    OK(hunch_world_save(world, saved, sizeof saved, &count, &error));

    // In the next run Bob comes first, and both have other keys.
    begin_a_world_of_members();
    OK(sync_guard(30, NULL, 0, sizeof(HunchStop)));
    OK(sync_guard(40, NULL, 0, sizeof(HunchStop)));
    OK(hunch_name_members(world, second_keys, 2, TEXT("Bob\0Ann\0"), &error));
    CHECK(refused(hunch_restore_members(world, saved, count - 1, &error), HUNCH_STATUS_BAD_FILE, "bytes"));
    OK(hunch_restore_members(world, saved, count, &error));
    OK(sync_guard(30, NULL, 0, sizeof(HunchStop)));
    CHECK(guard == stunned && order_after(0.1f).activity == HUNCH_ACTIVITY_STUNNED);
    OK(sync_guard(40, NULL, 0, sizeof(HunchStop)));
    CHECK(order_after(0.1f).activity == HUNCH_ACTIVITY_PATROL);
}

static void a_watched_light_is_a_clue_and_then_a_chore(void) {
    const HunchVolume box = {{1.5f, 1, 0.5f}, {1, 4, 1}, 0};
    HunchFixtureSetup lit = {sizeof lit, HUNCH_FIXTURE_KIND_LIGHT, box, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    const HunchVec3 post = {0.5f, 0, 0.5f}, ahead = {1, 0, 0};
    HunchFixtureId light;
    HunchOrder order;
    // A program from before `is_watched` has a smaller setup, and whatever follows that is not read.
    for (int is_older = 1; is_older >= 0; is_older--) {
        int clues = 0;
        begin_a_world_of_members();
        lit.size = is_older ? offsetof(HunchFixtureSetup, is_watched) : sizeof lit;
        OK(hunch_add_guard(world, squad, &post, &ahead, NULL, &guard, &error));
        for (int step = 0; step < 80; step++) {
            HunchEvent events[16];
            uint32_t count;
            lit.brightness = step < 10 ? 1.0f : 0.0f;
            OK(hunch_sync_fixture(world, LIGHT_KEY, &lit, &light, &error));
            order = order_after(0.1f);
            OK(hunch_get_events(world, events, 16, &count, &error));
            while (count--) {
                const HunchEvent *event = &events[count];
                clues += event->kind == HUNCH_EVENT_KIND_FOUND_CLUE && event->tag == HUNCH_CLUE_KIND_LAMP && event->fixture == light;
            }
            if (order.chore != HUNCH_CHORE_NONE) break;
        }
        CHECK(clues == !is_older && (order.chore == HUNCH_CHORE_LIGHT_LAMP) == !is_older);
    }
    CHECK(order.chore_fixture == light && order.chore_guard == 0 && order.chore_place.x == 1.5f);
    INVALID(hunch_set_door_keys(world, light, 1, &error), "door");
    STALE(hunch_set_fixture_watched(world, 0, 1, &error), "fixture");
    OK(hunch_set_fixture_watched(world, light, 0, &error));
    CHECK(order_after(0.1f).chore == HUNCH_CHORE_NONE);
}

int main(void) {
    CHECK(hunch_abi_version() == HUNCH_ABI_VERSION);
    the_worked_example_gives_25_in_28();
    bad_levels_are_refused();
    bad_calls_are_refused_and_change_nothing();
    structs_from_older_and_newer_headers_work();
    buffers_say_how_much_room_they_need();
    the_whole_guard_works();
    levels_can_be_imported_edited_and_baked();
    names_outlast_a_restore();
    a_world_takes_commands_before_it_has_a_level();
    members_follow_their_descriptions();
    stops_from_a_newer_header_work();
    members_are_restored_by_name();
    a_watched_light_is_a_clue_and_then_a_chore();
    hunch_world_destroy(world);
    hunch_world_destroy(NULL);
    hunch_level_destroy(NULL);
    printf("%d checks hold\n", checks);
    return 0;
}
