// Calls on one world from several threads take turns.
#include "play.h"

#include <pthread.h>

enum { THREADS = 4, TURNS = 2000 };

static Game game;

// Steps of one length give the same world in any order, unless two overlap or a read changes something.
static void *step_and_read(void *unused) {
    for (int turn = 0; turn < TURNS; turn++) {
        HunchOrder order;
        float belief[32 * 18], total = 0;
        uint32_t count;
        DO(hunch_step, game.world, 1.0f / 64);
        DO(hunch_get_order, game.world, game.guard, &order, sizeof order);
        DO(hunch_get_belief, game.world, game.squad, game.target, belief, 32 * 18, &count);
        while (count > 0) total += belief[--count];
        REQUIRE(total > 0.999f && total < 1.001f);
    }
    return unused;
}

// An id that two threads were both given would be stale for the second to remove it.
static void *come_and_go(void *unused) {
    for (int turn = 0; turn < TURNS; turn++) {
        const HunchVec3 place = {(float)(turn % 30), 0, 2.5f};
        HunchGuardId guard;
        DO(hunch_add_guard, game.world, game.squad, &place, NULL, NULL, &guard);
        DO(hunch_make_noise, game.world, &place, 10, HUNCH_NOISE_KIND_VIOLENCE, 0);
        DO(hunch_step, game.world, 1.0f / 64);
        DO(hunch_remove_guard, game.world, guard);
    }
    return unused;
}

static uint64_t play(void *(*work)(void *), int at_once) {
    pthread_t threads[THREADS];
    game = begin(32, 18, HUNCH_MOTION_FLIGHT);
    for (int i = 0; i < THREADS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, work, NULL) == 0);
        if (!at_once) pthread_join(threads[i], NULL);
    }
    for (int i = 0; i < THREADS && at_once; i++) pthread_join(threads[i], NULL);
    return end(game);
}

int main(void) {
    REQUIRE(play(step_and_read, 1) == play(step_and_read, 0));
    play(come_and_go, 1);
    puts("Threads take turns.");
    return 0;
}
