#include "HunchFixtureComponent.h"

#include "HunchSubsystem.h"

void UHunchFixtureComponent::RequestOpen(AActor* Guard)
{
	OnOpenRequested.Broadcast(Guard);
	// A handler may have locked it.
	if (bOpensForGuards && DoorState == EHunchDoorState::Closed)
	{
		DoorState = EHunchDoorState::Open;
	}
}

hunch::Result<> UHunchFixtureComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::FixtureSetup Setup;
	Setup.kind = hunch::FixtureKind::Area;
	switch (Kind)
	{
	case EHunchFixtureKind::Door: Setup.kind = hunch::FixtureKind::Door; break;
	case EHunchFixtureKind::Blocker: Setup.kind = hunch::FixtureKind::Blocker; break;
	case EHunchFixtureKind::Light: Setup.kind = hunch::FixtureKind::Light; break;
	case EHunchFixtureKind::Bounds: Setup.area_kind = hunch::AreaKind::Bounds; break;
	case EHunchFixtureKind::Safe: Setup.area_kind = hunch::AreaKind::Safe; break;
	case EHunchFixtureKind::Trespass: Setup.area_kind = hunch::AreaKind::Trespass; break;
	case EHunchFixtureKind::HidingSpot: Setup.kind = hunch::FixtureKind::HidingSpot; break;
	case EHunchFixtureKind::Evidence: Setup.kind = hunch::FixtureKind::Evidence; break;
	case EHunchFixtureKind::Screen: Setup.kind = hunch::FixtureKind::Screen; break;
	}
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	Setup.volume = Stage.space.volume(GetComponentLocation(), Size * GetComponentScale(), GetComponentRotation().Yaw);
	Setup.is_disabled = bEnabled ? 0u : 1u;
	Setup.door_state = hunch::DoorState(DoorState);
	Setup.brightness = Brightness;
	Setup.opacity = Opacity;
	Setup.is_solid = bSolid ? 1u : 0u;
	Setup.is_muffling = bMuffling ? 1u : 0u;
	return KeepId(Stage.world.sync_fixture(MemberKey, Setup));
}
