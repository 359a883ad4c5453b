// An editor loads the library, plays, and unloads it, a thousand times. Each time it must really go, and take all its
// memory with it. The argument is the library's path.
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

// It touches whatever might keep something for the thread or the process: a lock that is waited for, a hash map, an error.
static void cycle(const char *path) {
    static uint8_t bytes[1 << 18];
    const HunchVec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};
    const uint32_t indices[] = {0, 1, 2};
    const HunchMesh floor = {corners, indices, NULL, 3, 3, 0};
    HunchLevel *level;
    HunchError error;
    uint32_t count;
    pthread_t other;
    REQUIRE((library = dlopen(path, RTLD_NOW)));
    game = begin(16, 12, HUNCH_MOTION_FLIGHT);
    DO(hunch_world_record, game.world, 1);
    REQUIRE(pthread_create(&other, NULL, step, NULL) == 0);
    step(NULL);
    pthread_join(other, NULL);
    DO(hunch_world_save, game.world, bytes, sizeof bytes, &count);
    DO(hunch_world_restore, game.world, bytes, count);
    REQUIRE(CALL(hunch_world_restore)(game.world, bytes, count / 2, &error) == HUNCH_STATUS_BAD_FILE);
    DO(hunch_level_create_navmesh, &floor, NULL, 0, NULL, NULL, &level);
    DO(hunch_world_set_level, game.world, level);
    CALL(hunch_level_destroy)(level);
    end(game);
    REQUIRE(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

int main(int count, char **arguments) {
    REQUIRE(count == 2);
    // The loader and the thread library keep a little from their first few uses.
    for (int turn = 0; turn < 10; turn++) cycle(arguments[1]);
    const size_t before = mallinfo2().uordblks;
    for (int turn = 0; turn < 1000; turn++) cycle(arguments[1]);
    const long growth = (long)(mallinfo2().uordblks - before);
    printf("A thousand reloads change the heap by %ld bytes.\n", growth);
    return growth > 0;
}
