// tests/c/hunt.c, through hunch.hpp. It must print the same hash.
#include "expect.h"

#include <hunch.hpp>

using namespace hunch;

int main() {
    std::vector<uint8_t> cells;
    for (int z = 0; z < 18; z++) {
        for (int x = 0; x < 32; x++) cells.push_back(!((x % 8 == 7 && z % 6 != 2) || (z % 6 == 5 && x % 8 != 3)));
    }
    World world = *World::create(*Level::create_grid(cells, 32, 18));
    const SquadId squad = *world.add_squad();
    const GuardId guards[] = {*world.add_guard(squad, {1.5f, 0, 2.5f}), *world.add_guard(squad, {19.5f, 0, 14.5f}),
                              *world.add_guard(squad, {27.5f, 0, 8.5f})};
    const TargetId target = *world.add_target();
    const FixtureId door = *world.add_door({{15.5f, 1, 2.5f}, {0.25f, 2, 1}, 0}, DoorState::Open);
    EXPECT(world.add_light({{27.5f, 1, 2.5f}, {5, 5, 5}, 0}, 0.25f));
    EXPECT(world.add_hiding_spot({9.5f, 0, 0.5f}));

    for (int frame = 0; frame < 768; frame++) {
        EXPECT(world.set_target_pose(target, {5.5f + float(frame < 384 ? frame : 384) / 16, 0, 2.5f}));
        if (frame == 192) EXPECT(world.set_door(door, DoorState::Locked));
        if (frame == 448) EXPECT(world.make_noise({19.5f, 0, 8.5f}, 30, NoiseKind::Distraction, 7));
        EXPECT(world.step(1.0f / 64));
        if (frame % 96 != 95) continue;
        for (const GuardId guard : guards) {
            const Order order = *world.order(guard);
            const Vec3 to = order.look_at, from = order.next;
            EXPECT(world.set_guard_pose(guard, from, {to.x - from.x, to.y - from.y, to.z - from.z}));
        }
    }
    std::printf("%016llx\n", static_cast<unsigned long long>(*world.state_hash()));
}
