#include "HunchFixtureComponent.h"

#include "HunchSubsystem.h"

void UHunchFixtureComponent::Knock(AActor* Guard)
{
	OnOpenRequested.Broadcast(Guard);
	// A handler may have locked it.
	if (bOpensForGuards && DoorState == EHunchDoorState::Closed)
	{
		DoorState = EHunchDoorState::Open;
	}
}

hunch::Result<hunch::FixtureId> UHunchFixtureComponent::Add(hunch::World& To, const hunch::Volume& Box) const
{
	switch (Kind)
	{
	case EHunchFixtureKind::Door: return To.add_door(Box, hunch::DoorState(DoorState));
	case EHunchFixtureKind::Blocker: return To.add_blocker(Box);
	case EHunchFixtureKind::Light: return To.add_light(Box, Brightness);
	case EHunchFixtureKind::Bounds: return To.add_area(Box, hunch::AreaKind::Bounds);
	case EHunchFixtureKind::Safe: return To.add_area(Box, hunch::AreaKind::Safe);
	case EHunchFixtureKind::Trespass: return To.add_area(Box, hunch::AreaKind::Trespass);
	case EHunchFixtureKind::HidingSpot: return To.add_hiding_spot(Box.centre);
	case EHunchFixtureKind::Evidence: return To.add_evidence(Box.centre);
	}
	return {hunch::StatusCode::InvalidArgument, "Kind: it is not a kind of fixture"};
}

hunch::Result<> UHunchFixtureComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::World& To = Hunch.GetStage().world;
	const hunch::Volume Box =
		Hunch.GetStage().space.volume(GetComponentLocation(), Size * GetComponentScale(), GetComponentRotation().Yaw);
	if (HunchId == 0 || Kind != SentKind)
	{
		const hunch::Result<hunch::FixtureId> Added = Add(To, Box);
		if (!Added)
		{
			return Added;
		}
		if (HunchId != 0)
		{
			(void)Remove(To);
		}
		HunchId = uint64(*Added);
		SentKind = Kind;
		SentBox.remember(Box);
		SentEnabled.remember(true);
		SentSetting.forget();
	}
	const hunch::FixtureId Id = hunch::FixtureId(HunchId);
	hunch::Result<> Set;
	if (Kind == EHunchFixtureKind::Door)
	{
		Set = SentSetting.update(DoorState, [&] { return To.set_door(Id, hunch::DoorState(DoorState)); });
	}
	else if (Kind == EHunchFixtureKind::Light)
	{
		Set = SentSetting.update(Brightness, [&] { return To.set_light(Id, Brightness); });
	}
	const hunch::Result<> Moved = SentBox.update(Box, [&] { return To.move_fixture(Id, Box); });
	const hunch::Result<> Switched = SentEnabled.update(bEnabled, [&] { return To.set_fixture_enabled(Id, bEnabled); });
	return hunch::unreal::first_refusal(Set, Moved, Switched);
}

hunch::Result<> UHunchFixtureComponent::Remove(hunch::World& From)
{
	return From.remove_fixture(hunch::FixtureId(HunchId));
}
