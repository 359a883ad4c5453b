#pragma once

#include "HunchNative.h"

class UWorld;

/**
 * Draws what the guards see and think, for one frame. Given a Place, it draws only the floors that are within
 * half a storey of that. Lines is only room to work in.
 */
void DrawHunch(const UWorld* World, const hunch::unreal::Stage& Stage, const FVector* Place, float StoreyHeight,
	std::vector<hunch::Line>& Lines);
