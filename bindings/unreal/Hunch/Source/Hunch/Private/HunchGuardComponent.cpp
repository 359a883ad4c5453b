#include "HunchGuardComponent.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PawnMovementComponent.h"
#include "HunchFixtureComponent.h"
#include "HunchSubsystem.h"

bool UHunchGuardComponent::ReportUnreachable()
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.report_unreachable(GuardId()); });
}

hunch::Result<> UHunchGuardComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	const bool bLacksStop = Routine == EHunchRoutine::Patrol && !ReadStops(Stage.space);
	const auto* Area = IsValid(BoundsActor) ? BoundsActor->FindComponentByClass<UHunchFixtureComponent>() : nullptr;
	const bool bHasBounds = Area && Area->Kind == EHunchFixtureKind::Bounds;
	const hunch::GuardDef Def = bUseProfile ? Profile.ToDef() : hunch::guard_def(hunch::Preset(Hunch.Difficulty));
	RadiansPerSecond = Def.turn_rate;

	hunch::GuardSetup Setup;
	Setup.position = Stage.space.inward(GetFeet());
	Setup.facing = hunch::unreal::direction(GetForwardVector());
	Setup.body_radius = GetBodyRadius();
	// A guard whose only route has a gap stands still, since an empty route would send it all over the level.
	Setup.routine = bLacksStop && Route.empty() ? hunch::RoutineKind::Post : hunch::RoutineKind(Routine);
	const hunch::Result<> Synced = KeepId(Stage.world.sync_guard(
		MemberKey, *Hunch.JoinSquad(Squad), bHasBounds ? Area->GetMemberKey() : 0, Setup, Def, Route));
	if (Synced && IsValid(BoundsActor) && !bHasBounds)
	{
		return {hunch::StatusCode::InvalidArgument, "BoundsActor: it has no Hunch Fixture of the kind Bounds"};
	}
	return bLacksStop ? hunch::Result<>(hunch::StatusCode::InvalidArgument, "Stops: one of them has no actor") : Synced;
}

bool UHunchGuardComponent::ReadStops(const hunch::unreal::Space& Space)
{
	if (Stops.ContainsByPredicate([](const FHunchStop& Stop) { return !IsValid(Stop.Actor); }))
	{
		return false;
	}
	Route.clear();
	for (const FHunchStop& Stop : Stops)
	{
		const hunch::Vec3 Facing = hunch::unreal::direction(Stop.Actor->GetActorForwardVector());
		Route.push_back({Space.inward(Stop.Actor->GetActorLocation()), Facing, Stop.Wait});
	}
	return true;
}

void UHunchGuardComponent::Obey(UHunchSubsystem& Hunch, const hunch::Order& Order, float Seconds)
{
	const hunch::unreal::Space& Space = Hunch.GetStage().space;
	const hunch::Vec3 Position = Space.inward(GetFeet()), Facing = hunch::unreal::direction(GetForwardVector());
	Goal = Space.outward<FVector>(Order.goal);
	Speed = Order.speed * 100.0f;
	DesiredVelocity = hunch::unreal::velocity<FVector>(Order, Position, Seconds);
	if (!CanAct())
	{
		return;
	}
	APawn* Pawn = Cast<APawn>(GetOwner());
	const UPawnMovementComponent* Movement = Pawn ? Pawn->GetMovementComponent() : nullptr;
	// By default Move To stops 5 cm and 1.1 radii short, which is too far for the guard to count as having arrived.
	const double ShortBy = 10.0 + 110.0 * double(GetBodyRadius());
	const bool bFinishesMove = SecondsToFinishMoves > 0.0f && FVector::Dist2D(Goal, GetFeet()) < ShortBy;
	SecondsToFinishMoves -= Seconds;
	if ((bMovesOwner || bFinishesMove) && Movement && Movement->GetMaxSpeed() > 0.0f)
	{
		// The input is a share of the pawn's top speed, as from a gamepad, so the pawn's settings need not change.
		Pawn->AddMovementInput(DesiredVelocity, 1.0f / Movement->GetMaxSpeed());
	}
	const double Degrees = hunch::unreal::turn(Order, Position, Facing, RadiansPerSecond * Seconds);
	if (bTurnsOwner && Degrees != 0.0)
	{
		GetOwner()->AddActorWorldRotation(FRotator(0.0, Degrees, 0.0));
	}
}

void UHunchGuardComponent::Halt()
{
	Speed = 0.0f;
	DesiredVelocity = FVector::ZeroVector;
	Goal = GetFeet();
}
