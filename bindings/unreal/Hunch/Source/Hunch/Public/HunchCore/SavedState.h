// Keeps a space's origin with a saved world. The save's positions are measured from that origin, and another run of the
// game has a different one if other tiles of the navmesh were loaded when it began.
//
// A state is the world's own save, and then the origin twice. The save's checksum does not cover the origin, so the
// second copy is what shows damage.
#pragma once

#include "Space.h"

#include <cstring>

namespace hunch::unreal {

struct SavedState {
    Span<const uint8_t> world;
    Space space;
};

inline void append_origin(std::vector<uint8_t> &save, const Space &space) {
    const Point copies[] = {space.origin, space.origin};
    save.resize(save.size() + sizeof copies);
    std::memcpy(save.data() + save.size() - sizeof copies, copies, sizeof copies);
}

// Splits a state into its parts. The world's part is a view of `bytes`, and has not been checked.
inline Result<SavedState> read_state(Span<const uint8_t> bytes) {
    Result<SavedState> state;
    Space copies[2];
    if (bytes.size() > sizeof copies) {
        std::memcpy(copies, bytes.end() - sizeof copies, sizeof copies);
        *state = {{bytes.data(), bytes.size() - sizeof copies}, copies[0]};
        if (copies[0].is_same(copies[1])) return state;
    }
    return {StatusCode::BadFile, "Bytes: they are damaged, or did not come from SaveState"};
}

// Whether a world's save can be restored, which is found by restoring it on a spare level of one cell.
inline Result<> check_save(Span<const uint8_t> save) {
    const uint8_t cell[] = {1};
    return World::create(*Level::create_grid(cell, 1, 1))->restore(save);
}

} // namespace hunch::unreal
