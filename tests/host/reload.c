// An editor loads the library, plays, and unloads it, a thousand times. Each time it must really go, and take all its
// memory with it. The argument is the library's path.
//
// A thread that has had to wait for a world's lock is the exception. It keeps the library loaded until it ends, and the
// lock's table of waiting threads is never freed. So only threads that end before the unload compete for the lock here.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>

static void *library;
#define CALL(name) (__extension__(__typeof__(&name)) dlsym(library, #name))
#include "play.h"

static Game game;

static void *step(void *unused) {
    for (int turn = 0; turn < 30; turn++) DO(hunch_step, game.world, 0.05f);
    return unused;
}

// It uses whatever might keep something for a thread or the process: the lock, a hash map, names and an error.
static void cycle(const char *path, int thread_count) {
    static uint8_t bytes[1 << 18];
    const HunchVec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};
    const uint32_t indices[] = {0, 1, 2};
    const HunchMesh floor = {corners, indices, NULL, 3, 3, 0};
    HunchLevel *level;
    HunchError error;
    uint32_t count;
    pthread_t threads[2];
    HunchSquadId squad;
    REQUIRE((library = dlopen(path, RTLD_NOW)));
    game = begin(16, 12, HUNCH_MOTION_FLIGHT);
    DO(hunch_world_record, game.world, 1);
    DO(hunch_sync_squad, game.world, (const uint8_t *)"watch", 5, NULL, &squad);
    for (int i = 0; i < thread_count; i++) REQUIRE(pthread_create(&threads[i], NULL, step, NULL) == 0);
    for (int i = 0; i < thread_count; i++) pthread_join(threads[i], NULL);
    step(NULL);
    DO(hunch_world_save, game.world, bytes, sizeof bytes, &count);
    DO(hunch_world_restore, game.world, bytes, count);
    REQUIRE(CALL(hunch_world_restore)(game.world, bytes, count / 2, &error) == HUNCH_STATUS_BAD_FILE);
    DO(hunch_level_create_navmesh, &floor, NULL, 0, NULL, NULL, &level);
    DO(hunch_world_set_level, game.world, level);
    CALL(hunch_level_destroy)(level);
    end(game);
    REQUIRE(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

static long growth(const char *path, int thread_count, int cycles) {
    const size_t before = mallinfo2().uordblks;
    for (int turn = 0; turn < cycles; turn++) cycle(path, thread_count);
    return (long)(mallinfo2().uordblks - before);
}

int main(int count, char **arguments) {
    REQUIRE(count == 2);
    // The loader and the thread library keep a little from their first few uses.
    growth(arguments[1], 2, 10);
    const long alone = growth(arguments[1], 1, 1000), competing = growth(arguments[1], 2, 200);
    printf("A thousand reloads change the heap by %ld bytes.\n", alone);
    printf("With two threads that compete for the lock, each reload leaves %ld.\n", competing / 200);
    return alone > 0 || competing > 200 * 4096;
}
