#include "HunchGuardComponent.h"

#include "AIController.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Pawn.h"
#include "HunchFixtureComponent.h"
#include "HunchSubsystem.h"
#include "Navigation/PathFollowingComponent.h"
#include "Net/UnrealNetwork.h"

/** A smart link may never resume the path, so a crossing is ended after this many seconds. */
static constexpr float HunchMostSecondsToCross = 10.0f;

void UHunchGuardComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UHunchGuardComponent, Posture);
	DOREPLIFETIME(UHunchGuardComponent, Speed);
	DOREPLIFETIME(UHunchGuardComponent, Chore);
	DOREPLIFETIME(UHunchGuardComponent, ChoreActor);
	DOREPLIFETIME(UHunchGuardComponent, ChorePlace);
}

void UHunchGuardComponent::OnRep_Posture()
{
	AimHead();
}

bool UHunchGuardComponent::SendTo(FVector Place, bool bIsRunning)
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.send_guard(GuardId(), Stage.space.inward(Place), bIsRunning); });
}

bool UHunchGuardComponent::Drive()
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.drive_guard(GuardId()); });
}

bool UHunchGuardComponent::Release()
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.release_guard(GuardId()); });
}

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
	Setup.facing = hunch::unreal::direction(GetGaze().Vector());
	Setup.body_radius = GetBodyRadius();
	// A guard whose only route has a gap stands still, since an empty route would send it all over the level.
	Setup.routine = bLacksStop && Route.empty() ? hunch::RoutineKind::Post : hunch::RoutineKind(Routine);
	const hunch::Result<> Synced = KeepId(Stage.world.sync_guard(
		MemberKey, *Hunch.JoinSquad(Squad), bHasBounds ? Area->GetMemberKey() : 0, Setup, Def, Route));
	if (Synced && IsValid(BoundsActor) && !bHasBounds)
	{
		return {hunch::StatusCode::InvalidArgument, "BoundsActor: it has no Hunch Fixture of the kind Bounds"};
	}
	if (Synced && bTurnsOwner && !Head.IsNone() && !FindHead())
	{
		return {hunch::StatusCode::InvalidArgument, "Head: no component has that name, or the Hunch Guard is attached to it"};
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
	const hunch::Vec3 Position = Space.inward(GetFeet());
	Goal = Space.outward<FVector>(Order.goal);
	Speed = Order.speed * 100.0f;
	DesiredVelocity = hunch::unreal::velocity<FVector>(Order, Position, Seconds);
	const FVector Next = Space.outward<FVector>(Order.next);
	bTeleports = Order.teleports != 0;
	TeleportExit = bTeleports ? Next : TeleportExit;
	APawn* Pawn = Cast<APawn>(GetOwner());
	const UPawnMovementComponent* Movement = Pawn ? Pawn->GetMovementComponent() : nullptr;
	// By default Move To stops 5 cm and 1.1 radii short, which is too far for the guard to count as having arrived.
	const double ShortBy = 10.0 + 110.0 * double(GetBodyRadius());
	const bool bFinishesMove = SecondsToFinishMoves > 0.0f && FVector::Dist2D(Goal, GetFeet()) < ShortBy;
	SecondsToFinishMoves -= Seconds;
	const bool bCrosses = CrossLink(Hunch, Next, Seconds) || bTeleports;
	if (CanAct() && !bCrosses && (bMovesOwner || bFinishesMove) && Movement && Movement->GetMaxSpeed() > 0.0f)
	{
		// The input is a share of the pawn's top speed, as from a gamepad, so the pawn's settings need not change.
		Pawn->AddMovementInput(DesiredVelocity, 1.0f / Movement->GetMaxSpeed());
	}
	KeepPawnFromOrienting(bTurnsOwner && !bFacesPath && CanAct());
	if (bTurnsOwner && bFacesPath)
	{
		TurnBodyAndHead(Hunch, Seconds);
	}
	else
	{
		TurnWholeBody(Order, Position, Seconds);
	}
	AimHead();
	// This comes last, since an overlap at the exit runs the game's code.
	TakeTeleporter(Hunch);
}

void UHunchGuardComponent::TakeTeleporter(UHunchSubsystem& Hunch)
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	// A crossing must end first, or the controller would walk the pawn from the exit back to the link.
	if (!Pawn || !CanAct() || SecondsToCross > 0.0f)
	{
		return;
	}
	// A behaviour tree's Move To follows the engine's path, and would walk the pawn along the link.
	const AAIController* Controller = Cast<AAIController>(Pawn->GetController());
	const bool bTreeMoves = !bMovesOwner && SecondsToFinishMoves > 0.0f && Controller &&
		Controller->GetMoveStatus() != EPathFollowingStatus::Idle;
	const FVector Exit = bTreeMoves ? Controller->GetImmediateMoveDestination() : TeleportExit;
	if (bTreeMoves ? Hunch.IsTeleporter(GetFeet(), Exit) : bMovesOwner && bTeleports)
	{
		// If there is no room at the exit, the pawn stays, and tries again in the next frame.
		GetOwner()->TeleportTo(Exit + (Pawn->GetActorLocation() - GetFeet()), Pawn->GetActorRotation());
	}
}

/** Movement input can only walk, so the pawn's controller takes it over a link, which runs a smart link's own code. */
bool UHunchGuardComponent::CrossLink(UHunchSubsystem& Hunch, const FVector& Next, float Seconds)
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	AAIController* Controller = Pawn ? Cast<AAIController>(Pawn->GetController()) : nullptr;
	const bool bMayCross = Controller && bMovesOwner && CanAct();
	if (SecondsToCross > 0.0f)
	{
		const bool bIsMoving = Controller && Controller->GetMoveStatus() != EPathFollowingStatus::Idle;
		SecondsToCross = bIsMoving && bMayCross ? FMath::Max(SecondsToCross - Seconds, 0.0f) : 0.0f;
		if (bIsMoving && SecondsToCross == 0.0f)
		{
			Controller->StopMovement();
		}
	}
	else if (bMayCross && Speed > 0.0f && !bTeleports && Hunch.IsLink(GetFeet(), Next))
	{
		// The capsule's radius must not count towards arriving, or the move could end short of the far side.
		Controller->MoveToLocation(Next, 20.0f, false);
		SecondsToCross = Controller->GetMoveStatus() != EPathFollowingStatus::Idle ? HunchMostSecondsToCross : 0.0f;
	}
	return SecondsToCross > 0.0f;
}

/** The game has put the body back, but knows nothing of where the head was turned. */
void UHunchGuardComponent::Resume(UHunchSubsystem& Hunch)
{
	ChoreId = 0;
	Posture = FHunchPosture();
	hunch::World& World = Hunch.GetStage().world;
	const hunch::Vec3 Heading = hunch::unreal::direction(GetForwardVector());
	const hunch::Result<hunch::Posture> Saved = World.posture(hunch::GuardId(*World.member_id(MemberKey)), Heading, 0.0f, 0.0f);
	if (Saved && bTurnsOwner && bFacesPath)
	{
		Posture.HeadYaw = hunch::unreal::degrees(Saved->head_yaw);
		Posture.HeadPitch = hunch::unreal::degrees(Saved->head_pitch);
	}
}

void UHunchGuardComponent::FollowChore(UHunchSubsystem& Hunch, const hunch::Order& Order)
{
	const EHunchChore Asked = EHunchChore(Order.chore);
	const uint64 Id = Asked == EHunchChore::WakeMate ? uint64(Order.chore_guard) : uint64(Order.chore_fixture);
	const bool bBegins = Asked != EHunchChore::None && (Asked != Chore || Id != ChoreId);
	Chore = Asked;
	ChoreId = Id;
	ChoreActor = Hunch.FindActor(Id);
	if (Asked != EHunchChore::None)
	{
		ChorePlace = Hunch.GetStage().space.outward<FVector>(Order.chore_place);
	}
	if (!bBegins)
	{
		return;
	}
	if (GetNetMode() != NM_Standalone)
	{
		MulticastChore(Asked, ChoreActor, ChorePlace);
	}
	OnChoreBegan.Broadcast(Asked, ChoreActor);
	// A handler may have destroyed either component, or restored a save.
	UHunchComponent* Other = HunchId != 0 ? Hunch.FindMember(ChoreId) : nullptr;
	if (Other)
	{
		Other->RequestChore(Asked, GetOwner());
	}
}

void UHunchGuardComponent::MulticastChore_Implementation(EHunchChore Begun, AActor* Other, FVector Place)
{
	// A multicast runs on the server too, which raises its own events.
	if (GetNetMode() == NM_Client)
	{
		ChorePlace = Place;
		OnChoreBegan.Broadcast(Begun, Other);
	}
}

void UHunchGuardComponent::RequestChore(EHunchChore Asked, AActor* Guard)
{
	if (bCanBeWoken)
	{
		Stun(0.0f);
	}
}

void UHunchGuardComponent::TurnBodyAndHead(UHunchSubsystem& Hunch, float Seconds)
{
	using hunch::unreal::degrees;
	const double Yaw = GetComponentRotation().Yaw;
	const hunch::Vec3 Heading = hunch::unreal::direction(FRotator(0.0, Yaw, 0.0).Vector());
	const hunch::Result<hunch::Posture> Next =
		Hunch.GetStage().world.posture(GuardId(), Heading, hunch::unreal::radians(Posture.TurnSpeed), Seconds);
	if (!Next)
	{
		return;
	}
	Posture.HeadYaw = degrees(Next->head_yaw);
	Posture.HeadPitch = degrees(Next->head_pitch);
	Posture.TurnSpeed = degrees(Next->turn_speed);
	Posture.MoveYaw = degrees(Next->move_yaw);
	if (Next->turn_speed != 0.0f)
	{
		const double NextYaw = degrees(std::atan2(Next->heading.z, Next->heading.x));
		GetOwner()->AddActorWorldRotation(FRotator(0.0, FRotator::NormalizeAxis(NextYaw - Yaw), 0.0));
	}
}

void UHunchGuardComponent::TurnWholeBody(const hunch::Order& Order, hunch::Vec3 Position, float Seconds)
{
	Posture = FHunchPosture();
	const hunch::Vec3 Facing = hunch::unreal::direction(GetForwardVector());
	const double Degrees = hunch::unreal::turn(Order, Position, Facing, RadiansPerSecond * Seconds);
	if (bTurnsOwner && CanAct() && Degrees != 0.0)
	{
		Posture.TurnSpeed = float(Degrees) / Seconds;
		GetOwner()->AddActorWorldRotation(FRotator(0.0, Degrees, 0.0));
	}
	if (Speed > 0.0f)
	{
		Posture.MoveYaw = float(FRotator::NormalizeAxis(DesiredVelocity.Rotation().Yaw - GetComponentRotation().Yaw));
	}
}

/** Suspends or restores Orient Rotation to Movement, which would undo the turns of a guard who looks aside. */
void UHunchGuardComponent::KeepPawnFromOrienting(bool bKeeps)
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	UCharacterMovementComponent* Movement = Pawn ? Cast<UCharacterMovementComponent>(Pawn->GetMovementComponent()) : nullptr;
	if (Movement && (bKeeps ? bool(Movement->bOrientRotationToMovement) : bHasStoppedOrienting))
	{
		Movement->bOrientRotationToMovement = !bKeeps;
		bHasStoppedOrienting = bKeeps;
	}
}

/** The head goes by name, because the engine's component picker lists only the components of actors that are in a map. */
USceneComponent* UHunchGuardComponent::FindHead() const
{
	USceneComponent* Found = nullptr;
	if (!Head.IsNone())
	{
		GetOwner()->ForEachComponent<USceneComponent>(false, [&](USceneComponent* Part)
		{
			Found = Part->GetFName() != Head ? Found : Part;
		});
	}
	// A head that carries this component would turn itself without end.
	return Found && Found != this && !IsAttachedTo(Found) ? Found : nullptr;
}

void UHunchGuardComponent::AimHead()
{
	USceneComponent* Part = FindHead();
	if (Part && bTurnsOwner)
	{
		Part->SetWorldRotation(GetGaze());
	}
}

/** The head is kept relative to the body, so the gaze follows when the game turns or places the actor. */
FRotator UHunchGuardComponent::GetGaze() const
{
	const FRotator Body = GetComponentRotation();
	return bTurnsOwner && bFacesPath ? FRotator(Posture.HeadPitch, Body.Yaw + Posture.HeadYaw, 0.0) : Body;
}

void UHunchGuardComponent::Halt()
{
	Speed = Posture.TurnSpeed = Posture.MoveYaw = 0.0f;
	DesiredVelocity = FVector::ZeroVector;
	bTeleports = false;
	Goal = GetFeet();
	Chore = EHunchChore::None;
	ChoreActor = nullptr;
}
