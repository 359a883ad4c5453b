#include "HunchSettings.h"

hunch::LevelDef UHunchSettings::ToLevelDef() const
{
	using hunch::unreal::metres;
	hunch::LevelDef Def = hunch::level_def();
	Def.sight_range = metres(SightRange);
	Def.spacing = metres(Spacing);
	Def.edge_margin = metres(EdgeMargin);
	Def.step_height = metres(StepHeight);
	Def.host_rays = bBakeWithTraces ? 1u : 0u;
	return Def;
}

hunch::WorldDef UHunchSettings::ToWorldDef() const
{
	using hunch::unreal::metres;
	hunch::WorldDef Def = hunch::world_def();
	Def.ambient_light = AmbientLight;
	Def.sound_carry = SoundCarry;
	Def.max_rays = uint32(FMath::Max(MaxTraces, 0));
	Def.target_speed = metres(TargetSpeed);
	Def.run_distance = metres(RunDistance);
	Def.hide_share = HideShare;
	Def.hide_time = HideTime;
	Def.roam_speed = metres(RoamSpeed);
	return Def;
}
