// Runs the manual's snippet, which the tests put in snippet.inc, with the game that it supposes around it.
#include <hunch.hpp>

static int faults = 0, barks = 0, walks = 0;

static void log(const char *message) { faults += std::puts(message) >= 0; }
static void bark() { barks++; }
static void walk(hunch::Vec3, float, hunch::Vec3) { walks++; }

static void frame() {
    const uint32_t width = 6, height = 1;
    const uint8_t cells[] = {1, 1, 1, 1, 1, 1};
    const hunch::Vec3 position{0.5f, 0, 0.5f}, facing{1, 0, 0}, feet{3.5f, 0, 0.5f};
    const float seconds = 0.1f;
#include "snippet.inc"
}

int main() {
    frame();
    return faults == 0 && barks == 1 && walks == 1 ? 0 : 1;
}
