// Keeps a space's origin in a saved world, as that world's name. The save's positions are measured from that origin,
// and another run of the game has a different one if other tiles of the navmesh were loaded when it began.
#pragma once

#include "Space.h"

#include <sstream>

namespace hunch::unreal {

// The name is "origin X Y Z", in whole centimetres.
inline Result<> name_after_origin(World &world, const Space &space) {
    std::string name = "origin";
    for (const double axis : {space.origin.X, space.origin.Y, space.origin.Z})
        name += " " + std::to_string(std::llround(axis));
    return world.set_name(0, name);
}

// The space that a save was made in. The save is opened on a spare level of one cell, which also checks it.
inline Result<Space> saved_space(Span<const uint8_t> save) {
    const uint8_t cell[] = {1};
    Result<World> spare = World::create(*Level::create_grid(cell, 1, 1));
    std::vector<uint8_t> name;
    Result<> opened = spare->restore(save);
    if (opened) opened = spare->name(0, name);
    if (!opened) return {opened.status(), opened.message()};
    std::istringstream words(std::string(name.begin(), name.end()));
    std::string label;
    Result<Space> space;
    if (words >> label >> space->origin.X >> space->origin.Y >> space->origin.Z && label == "origin") return space;
    return {StatusCode::BadFile, "Bytes: they are a saved world, but did not come from SaveState"};
}

} // namespace hunch::unreal
