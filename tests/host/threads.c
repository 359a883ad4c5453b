// Calls that read one world run side by side, and calls that change it take turns.
#define _GNU_SOURCE
#include "play.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { THREADS = 4, TURNS = 2000 };

static Game game;

static void read_belief(void) {
    HunchOrder order;
    float belief[32 * 18], total = 0;
    uint32_t count;
    DO(hunch_get_order, game.world, game.guard, &order, sizeof order);
    DO(hunch_get_belief, game.world, game.squad, game.target, belief, 32 * 18, &count);
    while (count > 0) total += belief[--count];
    REQUIRE(total > 0.999f && total < 1.001f);
}

// Steps of one length give the same world in any order, unless two overlap or a read changes something.
static void *step_and_read(void *unused) {
    for (int turn = 0; turn < TURNS; turn++) {
        DO(hunch_step, game.world, 1.0f / 64);
        read_belief();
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

// A reader is held inside its call by giving it a buffer that it may not write to yet. Its thread waits in the handler
// for that fault, and the copy then goes on.
enum { BUFFER_SIZE = 32 * 18 * sizeof(float) };
static float *buffer;
static sem_t reader_is_held, reader_may_go, writer_is_done;

static void hold_reader(int signal_number) {
    (void)signal_number;
    sem_post(&reader_is_held);
    sem_wait(&reader_may_go);
    mprotect(buffer, BUFFER_SIZE, PROT_READ | PROT_WRITE);
}

static void *read_slowly(void *unused) {
    DO(hunch_get_belief, game.world, game.squad, game.target, buffer, 32 * 18, NULL);
    return unused;
}

static void *call_off(void *unused) {
    DO(hunch_call_off, game.world, game.squad);
    sem_post(&writer_is_done);
    return unused;
}

static void readers_overlap_and_a_writer_waits(void) {
    struct sigaction action = {.sa_handler = hold_reader, .sa_flags = (int)SA_RESETHAND};
    pthread_t reader, writer;
    HunchOrder order;
    game = begin(32, 18, HUNCH_MOTION_FLIGHT);
    REQUIRE((buffer = mmap(NULL, BUFFER_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) != MAP_FAILED);
    sem_init(&reader_is_held, 0, 0), sem_init(&reader_may_go, 0, 0), sem_init(&writer_is_done, 0, 0);
    REQUIRE(sigaction(SIGSEGV, &action, NULL) == 0 && pthread_create(&reader, NULL, read_slowly, NULL) == 0);
    sem_wait(&reader_is_held);

    // If readers took turns, this call would never return, and the alarm would end the test.
    alarm(60);
    DO(hunch_get_order, game.world, game.guard, &order, sizeof order);
    REQUIRE(order.awareness == HUNCH_AWARENESS_ALERT && pthread_create(&writer, NULL, call_off, NULL) == 0);
    usleep(200000);
    REQUIRE(sem_trywait(&writer_is_done) != 0);
    sem_post(&reader_may_go);
    pthread_join(reader, NULL);
    pthread_join(writer, NULL);
    alarm(0);
    DO(hunch_get_order, game.world, game.guard, &order, sizeof order);
    REQUIRE(order.awareness == HUNCH_AWARENESS_UNAWARE);
    end(game);
}

static int is_writing;

// Each read must see the world between two steps. In the middle of one, a belief need not sum to 1.
static void *read_while_writing(void *unused) {
    do read_belief();
    while (__atomic_load_n(&is_writing, __ATOMIC_RELAXED));
    return unused;
}

static uint64_t play_beside_readers(int reader_count) {
    pthread_t readers[THREADS];
    game = begin(32, 18, HUNCH_MOTION_FLIGHT);
    is_writing = 1;
    for (int i = 0; i < reader_count; i++) REQUIRE(pthread_create(&readers[i], NULL, read_while_writing, NULL) == 0);
    step_and_read(NULL);
    __atomic_store_n(&is_writing, 0, __ATOMIC_RELAXED);
    for (int i = 0; i < reader_count; i++) pthread_join(readers[i], NULL);
    return end(game);
}

int main(void) {
    REQUIRE(play(step_and_read, 1) == play(step_and_read, 0));
    play(come_and_go, 1);
    REQUIRE(play_beside_readers(THREADS) == play_beside_readers(0));
    readers_overlap_and_a_writer_waits();
    puts("Readers run side by side, and writers take turns.");
    return 0;
}
