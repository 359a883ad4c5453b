#pragma once

#include "HunchNative.h"

class UWorld;

/** The loaded tiles of a world's default Recast navmesh, and their point links. It is empty if there are none. */
hunch::unreal::Floor ReadHunchFloor(UWorld& World, FString& NavMeshName);

/** Whether a smart link has been enabled, disabled or made a teleporter since a floor was read. The engine does not say. */
bool HasHunchLinkSwitched(UWorld& World, const hunch::unreal::Floor& Floor);
