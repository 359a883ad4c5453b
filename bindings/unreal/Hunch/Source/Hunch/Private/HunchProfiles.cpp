#include "HunchProfiles.h"

// Default objects are made before the library is loaded, so the defaults are repeated here and in the headers.
FHunchGuardProfile::FHunchGuardProfile()
{
	Zones.SetNum(4);
	Zones[0].Range = 500.0f;
	Zones[0].NoticeTime = 0.0f;
	for (const int32 Side : {2, 3})
	{
		Zones[Side].Range = 700.0f;
		Zones[Side].Width = 40.0f;
		Zones[Side].Yaw = Side == 2 ? -70.0f : 70.0f;
	}
}

hunch::GuardDef FHunchGuardProfile::ToDef() const
{
	using namespace hunch::unreal;
	hunch::GuardDef Def = hunch::guard_def();
	Def.walk_speed = metres(WalkSpeed);
	Def.run_speed = metres(RunSpeed);
	Def.turn_rate = radians(TurnRate);
	Def.look_angle = radians(LookAngle);
	Def.radius = metres(Radius);
	Def.reach = metres(Reach);
	Def.eye_height = metres(EyeHeight);
	// The library refuses a count that is too high.
	Def.zone_count = uint32(Zones.Num());
	for (int32 Index = 0; Index < Zones.Num() && Index < HUNCH_MAX_ZONES; ++Index)
	{
		const FHunchZone& Zone = Zones[Index];
		Def.zones[Index] = {
			metres(Zone.Range), radians(Zone.Yaw), radians(Zone.Width), radians(Zone.Height), Zone.NoticeTime};
	}
	Def.alert_acuity = AlertAcuity;
	Def.faint_loudness = FaintLoudness;
	Def.clear_loudness = ClearLoudness;
	Def.search_time = SearchTime;
	Def.investigate_time = InvestigateTime;
	Def.wary_time = WaryTime;
	Def.shout_range = metres(ShoutRange);
	Def.follow_range = metres(FollowRange);
	return Def;
}

hunch::SquadDef FHunchSquadProfile::ToDef() const
{
	hunch::SquadDef Def = hunch::squad_def();
	Def.cunning = Cunning;
	Def.max_searchers = uint32(FMath::Max(MaxSearchers, 0));
	Def.max_investigators = uint32(FMath::Max(MaxInvestigators, 0));
	return Def;
}
