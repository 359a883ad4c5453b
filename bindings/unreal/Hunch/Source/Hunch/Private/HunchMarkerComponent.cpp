#include "HunchMarkerComponent.h"

#include "HunchSubsystem.h"

hunch::Result<> UHunchMarkerComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	hunch::MarkerSetup Setup;
	Setup.kind = hunch::MarkerKind(Kind);
	Setup.position = Stage.space.inward(GetComponentLocation());
	Setup.is_disabled = bEnabled ? 0u : 1u;
	Setup.is_watched = bWatched ? 1u : 0u;
	return KeepId(Stage.world.sync_marker(MemberKey, Setup, TCHAR_TO_UTF8(*Label)));
}
