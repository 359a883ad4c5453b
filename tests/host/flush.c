// A host that flushes subnormals to zero, as audio and physics engines do, gets the same hashes. Ten minutes of
// searching is long enough for parts of a belief to dwindle to nothing.
#include "play.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
static void flush_to_zero(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#else
static void flush_to_zero(void) { __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1u << 24); }
#endif

static uint64_t search(HunchMotion motion) {
    const Game game = begin(64, 48, motion);
    const HunchVec3 outside = {500, 0, 500};
    uint64_t sum = 0;
    DO(hunch_set_target_pose, game.world, game.target, &outside, HUNCH_STANCE_STANDING);
    for (int second = 0; second < 600; second++) {
        HunchOrder order;
        uint64_t hash;
        DO(hunch_step, game.world, 1);
        DO(hunch_get_order, game.world, game.guard, &order, sizeof order);
        const HunchVec3 facing = {order.look_at.x - order.next.x, 0, order.look_at.z - order.next.z};
        DO(hunch_set_guard_pose, game.world, game.guard, &order.next, &facing);
        if (second % 100 == 50) DO(hunch_make_noise, game.world, &order.goal, 40, HUNCH_NOISE_KIND_DISTRACTION, 0);
        if (second % 200 == 199) DO(hunch_report_sighting, game.world, game.squad, game.target, &order.goal, &facing);
        DO(hunch_world_state_hash, game.world, &hash);
        sum += hash;
    }
    return sum + end(game);
}

int main(void) {
    const uint64_t flight = search(HUNCH_MOTION_FLIGHT), equal_split = search(HUNCH_MOTION_EQUAL_SPLIT);
    flush_to_zero();
    volatile float tiny = 1e-30f;
    REQUIRE(tiny * 1e-10f == 0);
    REQUIRE(search(HUNCH_MOTION_FLIGHT) == flight);
    REQUIRE(search(HUNCH_MOTION_EQUAL_SPLIT) == equal_split);
    puts("Flushing to zero changes no hash.");
    return 0;
}
