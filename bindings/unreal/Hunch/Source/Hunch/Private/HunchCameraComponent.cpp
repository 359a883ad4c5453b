#include "HunchCameraComponent.h"

#include "GameFramework/Actor.h"
#include "HunchSubsystem.h"

hunch::Result<> UHunchCameraComponent::Send(UHunchSubsystem& Hunch)
{
	const hunch::CameraDef Def = Profile.ToDef();
	RadiansPerSecond = Def.turn_rate;
	hunch::CameraSetup Setup;
	Setup.position = Hunch.GetStage().space.inward(GetComponentLocation());
	Setup.facing = hunch::unreal::direction(GetForwardVector());
	Setup.difficulty = hunch::Preset(Hunch.Difficulty);
	return KeepId(Hunch.GetStage().world.sync_camera(MemberKey, *Hunch.JoinSquad(Squad), Setup, Def));
}

void UHunchCameraComponent::Obey(UHunchSubsystem& Hunch, const hunch::Order& Order, float Seconds)
{
	const hunch::Vec3 Lens = Hunch.GetStage().space.inward(GetComponentLocation());
	const hunch::Vec3 Facing = hunch::unreal::direction(GetForwardVector());
	const double Degrees = hunch::unreal::turn(Order, Lens, Facing, RadiansPerSecond * Seconds);
	if (!CanAct() || Degrees == 0.0)
	{
		return;
	}
	// The turn is about the world's vertical axis, so the camera keeps its tilt.
	const FRotator Turn(0.0, Degrees, 0.0);
	if (bTurnsOwner)
	{
		GetOwner()->AddActorWorldRotation(Turn);
	}
	else
	{
		AddWorldRotation(Turn);
	}
}
