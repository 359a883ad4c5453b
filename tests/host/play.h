// A short game for the tests of what a host may do to the library. Calls go through CALL, so that they can be linked
// or looked up.
#include <hunch.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(truth) do { if (!(truth)) { fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #truth); exit(1); } } while (0)
#ifndef CALL
#define CALL(name) name
#endif
#define DO(name, ...) REQUIRE(CALL(name)(__VA_ARGS__, NULL) == HUNCH_STATUS_OK)

typedef struct {
    HunchWorld *world;
    HunchSquadId squad;
    HunchTargetId target;
    HunchGuardId guard;
} Game;

// Rooms of 8 by 6 m, with a guard who has just lost a target. It has a door, a dark room and a hiding spot.
static inline Game begin(uint32_t width, uint32_t height, HunchMotion motion) {
    uint8_t *cells = malloc(width * height);
    for (uint32_t cell = 0; cell < width * height; cell++) {
        const uint32_t x = cell % width, z = cell / width;
        cells[cell] = !((x % 8 == 7 && z % 6 != 2) || (z % 6 == 5 && x % 8 != 3));
    }
    const HunchVec3 post = {1.5f, 0, 2.5f}, last_seen = {9.5f, 0, 2.5f}, locker = {9.5f, 0, 0.5f};
    const HunchVolume doorway = {{15.5f, 1, 2.5f}, {0.25f, 2, 1}, 0}, shadow = {{11.5f, 1, 8.5f}, {7, 5, 5}, 0};
    HunchLevel *level;
    HunchFixtureId fixture;
    HunchWorldDef world;
    HunchGuardDef guard;
    Game game;
    DO(hunch_world_def_init, &world, sizeof world);
    DO(hunch_guard_def_init, &guard, sizeof guard, HUNCH_PRESET_NORMAL);
    world.motion = motion;
    guard.search_time = HUNCH_FOREVER;
    DO(hunch_level_create_grid, cells, width, height, NULL, &level);
    DO(hunch_world_create, HUNCH_ABI_VERSION, level, &world, &game.world);
    DO(hunch_add_squad, game.world, NULL, &game.squad);
    DO(hunch_add_guard, game.world, game.squad, &post, NULL, &guard, &game.guard);
    DO(hunch_add_target, game.world, NULL, &game.target);
    DO(hunch_add_door, game.world, &doorway, HUNCH_DOOR_STATE_CLOSED, &fixture);
    DO(hunch_add_light, game.world, &shadow, 0.1f, &fixture);
    DO(hunch_add_hiding_spot, game.world, &locker, &fixture);
    DO(hunch_set_target_pose, game.world, game.target, &locker, HUNCH_STANCE_HIDDEN);
    DO(hunch_report_sighting, game.world, game.squad, game.target, &last_seen, NULL);
    CALL(hunch_level_destroy)(level);
    free(cells);
    return game;
}

static inline uint64_t end(Game game) {
    uint64_t hash;
    DO(hunch_world_state_hash, game.world, &hash);
    CALL(hunch_world_destroy)(game.world);
    return hash;
}
