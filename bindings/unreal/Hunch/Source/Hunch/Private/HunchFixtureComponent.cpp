#include "HunchFixtureComponent.h"

#include "HunchSubsystem.h"
#include "Serialization/CustomVersion.h"

/** Release 0.1.0 wrote no version into maps and Blueprints. From version 1, the map's lights count and guards shut doors. */
static const FGuid HunchVersionKey(0x6B1D52C7, 0x9E3A4F08, 0xA47C15D3, 0x2F80E96B);
static FCustomVersionRegistration HunchVersion(HunchVersionKey, 1, TEXT("Hunch"));

void UHunchFixtureComponent::Serialize(FArchive& Archive)
{
	Super::Serialize(Archive);
	Archive.UsingCustomVersion(HunchVersionKey);
	if (Archive.IsLoading() && Archive.IsPersistent() && Archive.CustomVer(HunchVersionKey) < 1)
	{
		bPredatesSceneLights = true;
		bShutsBehindGuards = false;
	}
}

void UHunchFixtureComponent::BeginPlay()
{
	Super::BeginPlay();
	// A loaded game may dim it before the first step.
	NoteBrightness();
}

void UHunchFixtureComponent::NoteBrightness()
{
	Brightest = bWatched ? FMath::Max(Brightest, Brightness) : 0.0f;
}

void UHunchFixtureComponent::RequestOpen(AActor* Guard)
{
	if (DoorState == EHunchDoorState::Open || IsNewlyLocked())
	{
		return;
	}
	OnOpenRequested.Broadcast(Guard);
	// A handler may have locked it.
	if (bOpensForGuards && !IsNewlyLocked())
	{
		DoorState = EHunchDoorState::Open;
	}
}

void UHunchFixtureComponent::RequestChore(EHunchChore Asked, AActor* Guard)
{
	OnChoreRequested.Broadcast(Asked, Guard);
	if (Asked == EHunchChore::LightLamp && bRelightsForGuards)
	{
		bEnabled = true;
		Brightness = FMath::Max(Brightness, Brightest);
	}
	if (bOpensForGuards && (bShutsBehindGuards || bWatched || Keys != 0) && !IsNewlyLocked())
	{
		switch (Asked)
		{
		case EHunchChore::ShutDoor: DoorState = EHunchDoorState::Closed; break;
		case EHunchChore::LockDoor: DoorState = EHunchDoorState::Locked; break;
		case EHunchChore::OpenDoor: DoorState = EHunchDoorState::Open; break;
		default: break;
		}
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
	if (bPredatesSceneLights && Kind == EHunchFixtureKind::Light)
	{
		Hunch.NoteOldLightBox();
	}
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	Setup.volume = Stage.space.volume(GetComponentLocation(), Size * GetComponentScale(), GetComponentRotation().Yaw);
	Setup.is_disabled = bEnabled ? 0u : 1u;
	Setup.door_state = hunch::DoorState(DoorState);
	Setup.brightness = Brightness;
	Setup.opacity = Opacity;
	Setup.is_solid = bSolid ? 1u : 0u;
	Setup.is_muffling = bMuffling ? 1u : 0u;
	Setup.is_watched = bWatched ? 1u : 0u;
	Setup.keys = uint32(Keys);
	SentDoorState = DoorState;
	NoteBrightness();
	return KeepId(Stage.world.sync_fixture(MemberKey, Setup));
}
