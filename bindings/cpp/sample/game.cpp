// A game loop. The player is seen, runs round a corner and crouches, and a guard works out where to look.
#include <hunch.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>

// This game stops at the first error. Yours might log it and carry on.
template <class T> T must(hunch::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.message());
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

static void walk(hunch::Vec3 &position, hunch::Vec3 to, float metres) {
    const float dx = to.x - position.x, dz = to.z - position.z;
    const float share = std::fmin(1.0f, metres / std::fmax(std::hypot(dx, dz), 0.001f));
    position = {position.x + dx * share, 0, position.z + dz * share};
}

int main() {
    const uint8_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                             0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
                             1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const hunch::Vec3 escape[] = {{9.5f, 0, 0.5f}, {9.5f, 0, 2.5f}, {3.5f, 0, 2.5f}};
    hunch::Vec3 position{0.5f, 0, 0.5f}, facing{1, 0, 0}, thief{4.5f, 0, 0.5f};

    const hunch::Level level = must(hunch::Level::create_grid(cells, 10, 3));
    hunch::World world = must(hunch::World::create(level));
    const hunch::GuardId guard = must(world.add_guard(must(world.add_squad()), position, facing));
    const hunch::TargetId player = must(world.add_target());
    std::vector<hunch::Event> events;

    const float dt = 1.0f / 60;
    for (int frame = 0; frame < 1200; frame++) {
        walk(thief, escape[frame < 60 ? 0 : frame < 84 ? 1 : 2], 5 * dt);
        must(world.set_target_pose(player, thief, frame < 160 ? hunch::Stance::Standing : hunch::Stance::Crouching));
        must(world.set_guard_pose(guard, position, facing));
        must(world.step(dt));

        // Hunch decides, and the game moves the guard.
        const hunch::Order order = must(world.order(guard));
        walk(position, order.next, order.speed * dt);
        facing = {order.look_at.x - position.x, 0, order.look_at.z - position.z};

        for (const hunch::Event &event : must(world.events(events))) {
            if (event.kind == hunch::EventKind::Spotted) std::puts("There you are!");
            if (event.kind == hunch::EventKind::Lost) std::puts("Where did they go?");
            if (event.kind == hunch::EventKind::Caught) {
                std::puts("Got you.");
                return 0;
            }
        }
    }
    return 1;
}
