// What a level was baked from, which shows when it has gone stale. Assets keep these hashes and records, so neither may change.
#pragma once

#include "Space.h"

#include <algorithm>
#include <iterator>

namespace hunch::unreal {

inline uint64_t mix(uint64_t hash, double value) {
    hash = (hash ^ uint64_t(std::llround(value))) * 0x9e3779b97f4a7c15u;
    return hash ^ (hash >> 32);
}

// Places count to the nearest centimetre.
template <class V> uint64_t mix_place(uint64_t hash, const V &place) {
    return mix(mix(mix(hash, place.X), place.Y), place.Z);
}

// A polygon, a link or a wall.
struct Piece {
    uint64_t hash = 0;
    Point place;
    // The hash of the name of a wall's streamed level, or 0.
    uint64_t level = 0;

    bool operator<(const Piece &other) const { return hash < other.hash; }
};

// The box that holds all the solid things of a streamed level. The navmesh does not say which level gave a polygon.
struct Extent {
    uint64_t level = 0;
    Point least{HUGE_VAL, HUGE_VAL, HUGE_VAL}, most{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    template <class V> void add(const V &centre, const V &half) {
        least = {std::fmin(least.X, centre.X - half.X), std::fmin(least.Y, centre.Y - half.Y), std::fmin(least.Z, centre.Z - half.Z)};
        most = {std::fmax(most.X, centre.X + half.X), std::fmax(most.Y, centre.Y + half.Y), std::fmax(most.Z, centre.Z + half.Z)};
    }
    // A navmesh lies a little above the ground, so the box reaches a metre higher.
    bool holds(const Point &place) const {
        return place.X >= least.X && place.X <= most.X && place.Y >= least.Y && place.Y <= most.Y && place.Z >= least.Z &&
               place.Z <= most.Z + 100;
    }
};

// Whether two sorted lists differ, other than by pieces of `was` that may only be unloaded.
template <class MayBeUnloaded>
bool differ(const std::vector<Piece> &was, const std::vector<Piece> &is, MayBeUnloaded may_be_unloaded) {
    if (!std::includes(was.begin(), was.end(), is.begin(), is.end())) return true;
    std::vector<Piece> missing;
    std::set_difference(was.begin(), was.end(), is.begin(), is.end(), std::back_inserter(missing));
    return !std::all_of(missing.begin(), missing.end(), may_be_unloaded);
}

struct Sources {
    // Both lists are sorted.
    std::vector<Piece> floor, walls;
    std::vector<Extent> levels;
    uint64_t settings = 0;

    // Whether there is now a wall that a level which was baked from these does not know.
    bool lacks_a_wall_of(const Sources &now) const {
        return !std::includes(walls.begin(), walls.end(), now.walls.begin(), now.walls.end());
    }
};

} // namespace hunch::unreal
