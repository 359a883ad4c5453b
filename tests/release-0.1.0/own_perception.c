// A guard loses sight of the player at a junction, and works out where to look.
#include <hunch.h>
#include <math.h>
#include <stdio.h>

#define TRY(call) if ((call) != HUNCH_STATUS_OK) { fprintf(stderr, "%s\n", error.message); return 1; }

int main(void) {
    // 3 - 2 - 1 - 4 - 5    Each node is {{x, y, z}, floor area}, where 0 has the area estimated.
    //         0            Each link is {from, to, one way, who may take it}.
    const HunchNode nodes[] = {{{0, 0, 8}, 0},   {{0, 0, 0}, 0}, {{-8, 0, 0}, 0},
                               {{-16, 0, 3}, 0}, {{8, 0, 0}, 0}, {{16, 0, 3}, 0}};
    const HunchLink links[] = {{0, 1, 0, 0}, {1, 2, 0, 0}, {2, 3, 0, 0}, {1, 4, 0, 0}, {4, 5, 0, 0}};
    HunchVec3 position = nodes[0].position, facing = {0, 0, -1};
    const HunchVec3 last_seen = {-3, 0, 0}, running_left = {-4, 0, 0}, hideout = nodes[3].position;

    HunchError error;
    HunchLevel *level;
    HunchWorld *world;
    HunchSquadId squad;
    HunchGuardId guard;
    HunchTargetId player;
    TRY(hunch_level_create_graph(nodes, 6, links, 5, NULL, 0, NULL, &level, &error));
    TRY(hunch_world_create(HUNCH_ABI_VERSION, level, NULL, &world, &error));
    TRY(hunch_add_squad(world, NULL, &squad, &error));
    TRY(hunch_add_guard(world, squad, &position, &facing, NULL, &guard, &error));
    TRY(hunch_add_target(world, NULL, &player, &error));
    TRY(hunch_report_sighting(world, squad, player, &last_seen, &running_left, &error));

    // A real game decides what its guards see. This one finds the player from 12 m away.
    const float dt = 1.0f / 60;
    int frame = 0;
    for (; frame < 600 && hypotf(hideout.x - position.x, hideout.z - position.z) > 12; frame++) {
        HunchOrder order;
        TRY(hunch_set_guard_pose(world, guard, &position, &facing, &error));
        TRY(hunch_report_view_empty(world, guard, 1, &error));
        TRY(hunch_step(world, dt, &error));
        TRY(hunch_get_order(world, guard, &order, sizeof order, &error));
        if (frame % 60 == 30) printf("%.1f s: heading for node %u\n", (float)frame * dt, order.goal_node);

        // The game moves the guard: walk to order.next, and look at order.look_at.
        const float dx = order.next.x - position.x, dz = order.next.z - position.z;
        const float share = order.speed * dt / fmaxf(hypotf(dx, dz), 0.1f);
        position.x += dx * share, position.z += dz * share;
        facing.x = order.look_at.x - position.x, facing.z = order.look_at.z - position.z;
    }
    printf("%s after %.1f s\n", frame < 600 ? "Found the player" : "Gave up", (float)frame * dt);
    hunch_world_destroy(world);
    hunch_level_destroy(level);
    return frame < 600 ? 0 : 1;
}
