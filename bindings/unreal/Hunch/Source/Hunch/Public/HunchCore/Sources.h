// Hashes of what a level was baked from, which show when it has gone stale. Assets keep them, so they must not change.
#pragma once

#include "Space.h"

#include <algorithm>

namespace hunch::unreal {

inline uint64_t mix(uint64_t hash, double value) {
    hash = (hash ^ uint64_t(std::llround(value))) * 0x9e3779b97f4a7c15u;
    return hash ^ (hash >> 32);
}

// Places count to the nearest centimetre.
template <class V> uint64_t mix_place(uint64_t hash, const V &place) {
    return mix(mix(mix(hash, place.X), place.Y), place.Z);
}

struct Sources {
    // One hash for each polygon and link, and one for each wall. Both lists are sorted.
    std::vector<uint64_t> floor, walls;
    uint64_t settings = 0;

    // Whether there is now a wall that a level which was baked from these does not know.
    bool lacks_a_wall_of(const Sources &now) const {
        return !std::includes(walls.begin(), walls.end(), now.walls.begin(), now.walls.end());
    }

    // What has changed since a level was baked from these, or null if nothing has. In a world that is partly
    // loaded, a missing piece is no change.
    const char *change(const Sources &now, bool is_partial) const {
        const auto differ = [&](const std::vector<uint64_t> &was, const std::vector<uint64_t> &is) {
            return is_partial ? !std::includes(was.begin(), was.end(), is.begin(), is.end()) : was != is;
        };
        return settings != now.settings   ? "the bake's settings have changed"
               : differ(floor, now.floor) ? "the navmesh or its links have changed"
               : differ(walls, now.walls) ? "a wall has been added, moved or removed"
                                          : nullptr;
    }
};

} // namespace hunch::unreal
