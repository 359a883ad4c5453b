// The hunt that every language plays, on every platform. It prints the state's hash, which must be the one in
// tests/hunt.hash. Its own arithmetic is exact, so that only the library could make a difference.
#include <hunch.h>
#include <stdio.h>

#define TRY(call) if ((call) != HUNCH_STATUS_OK) { fprintf(stderr, "%s\n", error.message); return 1; }

int main(void) {
    uint8_t cells[32 * 18];
    for (int cell = 0; cell < 32 * 18; cell++) {
        const int x = cell % 32, z = cell / 32;
        cells[cell] = !((x % 8 == 7 && z % 6 != 2) || (z % 6 == 5 && x % 8 != 3));
    }
    const HunchVec3 posts[3] = {{1.5f, 0, 2.5f}, {19.5f, 0, 14.5f}, {27.5f, 0, 8.5f}};
    const HunchVec3 east = {1, 0, 0}, locker = {9.5f, 0, 0.5f}, bottle = {19.5f, 0, 8.5f};
    const HunchVolume doorway = {{15.5f, 1, 2.5f}, {0.25f, 2, 1}, 0}, shadow = {{27.5f, 1, 2.5f}, {5, 5, 5}, 0};

    HunchError error;
    HunchLevel *level;
    HunchWorld *world;
    HunchSquadId squad;
    HunchGuardId guards[3];
    HunchTargetId target;
    HunchFixtureId door, other;
    TRY(hunch_level_create_grid(cells, 32, 18, NULL, &level, &error));
    TRY(hunch_world_create(HUNCH_ABI_VERSION, level, NULL, &world, &error));
    TRY(hunch_add_squad(world, NULL, &squad, &error));
    for (int i = 0; i < 3; i++) {
        TRY(hunch_add_guard(world, squad, &posts[i], &east, NULL, &guards[i], &error));
    }
    TRY(hunch_add_target(world, NULL, &target, &error));
    TRY(hunch_add_door(world, &doorway, HUNCH_DOOR_STATE_OPEN, &door, &error));
    TRY(hunch_add_light(world, &shadow, 0.25f, &other, &error));
    TRY(hunch_add_hiding_spot(world, &locker, &other, &error));

    for (int frame = 0; frame < 768; frame++) {
        const HunchVec3 position = {5.5f + (float)(frame < 384 ? frame : 384) / 16, 0, 2.5f};
        TRY(hunch_set_target_pose(world, target, &position, HUNCH_STANCE_STANDING, &error));
        if (frame == 192) TRY(hunch_set_door(world, door, HUNCH_DOOR_STATE_LOCKED, &error));
        if (frame == 448) TRY(hunch_make_noise(world, &bottle, 30, HUNCH_NOISE_KIND_DISTRACTION, 7, &error));
        TRY(hunch_step(world, 1.0f / 64, &error));
        // Now and then each guard jumps to the next corner of its route.
        for (int i = 0; i < 3 && frame % 96 == 95; i++) {
            HunchOrder order;
            TRY(hunch_get_order(world, guards[i], &order, sizeof order, &error));
            const HunchVec3 to = order.look_at, from = order.next;
            const HunchVec3 facing = {to.x - from.x, to.y - from.y, to.z - from.z};
            TRY(hunch_set_guard_pose(world, guards[i], &from, &facing, &error));
        }
    }
    uint64_t hash;
    TRY(hunch_world_state_hash(world, &hash, &error));
    printf("%08x%08x\n", (unsigned)(hash >> 32), (unsigned)hash);
    hunch_world_destroy(world);
    hunch_level_destroy(level);
    return 0;
}
