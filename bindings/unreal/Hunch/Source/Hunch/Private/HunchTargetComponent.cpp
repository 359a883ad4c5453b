#include "HunchTargetComponent.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PawnMovementComponent.h"
#include "HunchSubsystem.h"

hunch::TargetDef UHunchTargetComponent::ToDef() const
{
	hunch::TargetDef Def = hunch::target_def();
	Def.eye_height = hunch::unreal::metres(EyeHeight);
	Def.suspicion = Suspicion;
	Def.light = Light < 0.0f ? -1.0f : Light;
	Def.footstep_range = hunch::unreal::metres(FootstepRange);
	if (const APawn* Pawn = Cast<APawn>(GetOwner()))
	{
		Def.radius = FMath::Max(Def.radius, hunch::unreal::metres(Pawn->GetSimpleCollisionRadius()));
	}
	return Def;
}

hunch::Result<> UHunchTargetComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	if (HunchId == 0)
	{
		const hunch::Result<hunch::TargetId> Added = Stage.world.add_target();
		if (!Added)
		{
			return Added;
		}
		HunchId = uint64(*Added);
		SentDef.forget();
	}
	const APawn* Pawn = Cast<APawn>(GetOwner());
	const UPawnMovementComponent* Movement = Pawn ? Pawn->GetMovementComponent() : nullptr;
	const bool bPawnCrouches = Stance == EHunchStance::Standing && Movement && Movement->IsCrouching();
	const hunch::Stance Held = bPawnCrouches ? hunch::Stance::Crouching : hunch::Stance(Stance);
	const hunch::TargetId Id = hunch::TargetId(HunchId);
	const hunch::TargetDef Def = ToDef();
	const hunch::Result<> Defined = SentDef.update(Def, [&] { return Stage.world.set_target_def(Id, Def); });
	return hunch::unreal::first_refusal(Defined, Stage.world.set_target_pose(Id, Stage.space.inward(GetFeet()), Held));
}

hunch::Result<> UHunchTargetComponent::Remove(hunch::World& From)
{
	return From.remove_target(hunch::TargetId(HunchId));
}
