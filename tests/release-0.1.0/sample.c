// A player throws a bottle to draw a guard from its post, and then gets careless.
#include <hunch.h>
#include <math.h>
#include <stdio.h>

#define TRY(call) if ((call) != HUNCH_STATUS_OK) { fprintf(stderr, "%s\n", error.message); return 1; }

int main(void) {
    const char *names[] = {"changes its mind", "glimpses", "spots", "loses", "hears", "shouts",
                           "finds evidence", "clears a spot", "is baffled", "gives up", "catches the player"};
    const uint8_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1,
                             0, 0, 0, 0, 0, 0, 1, 1,
                             1, 1, 1, 1, 1, 1, 1, 1};
    HunchVec3 position = {0.5f, 0, 0.5f}, facing = {1, 0, 0};
    const HunchVec3 bottle = {4.5f, 0, 2.5f}, hideout = {0.5f, 0, 2.5f};

    HunchError error;
    HunchLevel *level;
    HunchWorld *world;
    HunchSquadId squad;
    HunchGuardId guard;
    HunchTargetId player;
    TRY(hunch_level_create_grid(cells, 8, 3, NULL, &level, &error));
    TRY(hunch_world_create(HUNCH_ABI_VERSION, level, NULL, &world, &error));
    TRY(hunch_add_squad(world, NULL, &squad, &error));
    TRY(hunch_add_guard(world, squad, &position, &facing, NULL, &guard, &error));
    TRY(hunch_add_target(world, NULL, &player, &error));
    TRY(hunch_make_noise(world, &bottle, 15, HUNCH_NOISE_KIND_DISTRACTION, 0, &error));

    const float dt = 1.0f / 60;
    int caught = 0;
    for (int frame = 0; frame < 1200 && !caught; frame++) {
        HunchOrder order;
        HunchEvent events[64];
        uint32_t count;
        TRY(hunch_set_target_pose(world, player, &hideout, HUNCH_STANCE_CROUCHING, &error));
        TRY(hunch_set_guard_pose(world, guard, &position, &facing, &error));
        TRY(hunch_step(world, dt, &error));
        TRY(hunch_get_order(world, guard, &order, sizeof order, &error));
        TRY(hunch_get_events(world, events, 64, &count, &error));
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind > HUNCH_EVENT_KIND_CAUGHT) continue; // From a newer library.
            printf("%.1f s: the guard %s\n", (float)frame * dt, names[events[i].kind]);
            caught |= events[i].kind == HUNCH_EVENT_KIND_CAUGHT;
        }

        // The game moves the guard: walk to order.next, and look at order.look_at.
        const float dx = order.next.x - position.x, dz = order.next.z - position.z;
        const float share = order.speed * dt / fmaxf(hypotf(dx, dz), 0.1f);
        position.x += dx * share, position.z += dz * share;
        facing.x = order.look_at.x - position.x, facing.z = order.look_at.z - position.z;
    }
    hunch_world_destroy(world);
    hunch_level_destroy(level);
    return !caught;
}
