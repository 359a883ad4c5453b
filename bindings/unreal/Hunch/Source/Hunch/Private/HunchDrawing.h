#pragma once

#include "HunchNative.h"

class UWorld;

/** Draws what the guards see and think, for one frame. Lines is only room to work in. */
void DrawHunch(const UWorld* World, const hunch::unreal::Stage& Stage, std::vector<hunch::Line>& Lines);
