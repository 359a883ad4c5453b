#include "HunchGuardComponent.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PawnMovementComponent.h"
#include "HunchFixtureComponent.h"
#include "HunchSubsystem.h"
#include "HunchTargetComponent.h"

bool UHunchGuardComponent::Stun(float Seconds)
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.stun(GuardId(), Seconds); });
}

bool UHunchGuardComponent::TakeOver(bool bTakenOver)
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.take_over(GuardId(), bTakenOver); });
}

bool UHunchGuardComponent::ReportUnreachable()
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.report_unreachable(GuardId()); });
}

hunch::GuardDef UHunchGuardComponent::ToDef(EHunchPreset Difficulty) const
{
	hunch::GuardDef Def = bUseProfile ? Profile.ToDef() : hunch::guard_def(hunch::Preset(Difficulty));
	if (const APawn* Pawn = Cast<APawn>(GetOwner()))
	{
		Def.radius = FMath::Max(Def.radius, hunch::unreal::metres(Pawn->GetSimpleCollisionRadius()));
	}
	return Def;
}

hunch::Result<> UHunchGuardComponent::Send(UHunchSubsystem& Hunch)
{
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	const hunch::Vec3 Position = Stage.space.inward(GetFeet()), Facing = hunch::unreal::direction(GetForwardVector());
	if (HunchId == 0 || Squad != SentSquad)
	{
		const hunch::Result<hunch::SquadId> Joined = Hunch.JoinSquad(Squad);
		const hunch::Result<hunch::GuardId> Added = Stage.world.add_guard(*Joined, Position, Facing);
		if (!Added)
		{
			return hunch::unreal::first_refusal(Joined, Added);
		}
		if (HunchId != 0)
		{
			(void)Remove(Stage.world);
		}
		HunchId = uint64(*Added);
		SentSquad = Squad;
		SentDef = SentPost = SentStops = SentBounds = {};
		RadiansPerSecond = hunch::guard_def().turn_rate;
	}
	const hunch::GuardDef Def = ToDef(Hunch.Difficulty);
	const hunch::Result<> Defined = SentDef.update(Def, [&] { return Stage.world.set_guard_def(GuardId(), Def); });
	RadiansPerSecond = Defined ? Def.turn_rate : RadiansPerSecond;
	const hunch::Result<> Posed = Stage.world.set_guard_pose(GuardId(), Position, Facing);
	const hunch::Result<> Routed = SendRoutine(Stage, Position, Facing);
	return hunch::unreal::first_refusal(Defined, Posed, Routed, SendBounds(Stage.world));
}

hunch::Result<> UHunchGuardComponent::SendRoutine(hunch::unreal::Stage& Stage, hunch::Vec3 Position, hunch::Vec3 Facing)
{
	if (Routine == EHunchRoutine::Post)
	{
		SentStops.forget();
		return SentPost.update(Routine, [&] { return Stage.world.set_guard_post(GuardId(), Position, Facing); });
	}
	SentPost.forget();
	Route.clear();
	for (const FHunchStop& Stop : Stops)
	{
		if (!IsValid(Stop.Actor))
		{
			return {hunch::StatusCode::InvalidArgument, "Stops: one of them has no actor"};
		}
		const hunch::Vec3 Place = Stage.space.inward(Stop.Actor->GetActorLocation());
		Route.push_back({Place, hunch::unreal::direction(Stop.Actor->GetActorForwardVector()), Stop.Wait});
	}
	return SentStops.update(Route.data(), Route.size(), [&] { return Stage.world.set_guard_patrol(GuardId(), Route); });
}

hunch::Result<> UHunchGuardComponent::SendBounds(hunch::World& To)
{
	hunch::FixtureId Area{};
	if (IsValid(BoundsActor))
	{
		const UHunchFixtureComponent* Fixture = BoundsActor->FindComponentByClass<UHunchFixtureComponent>();
		if (!Fixture || Fixture->Kind != EHunchFixtureKind::Bounds)
		{
			return {hunch::StatusCode::InvalidArgument, "BoundsActor: it has no Hunch Fixture of the kind Bounds"};
		}
		Area = hunch::FixtureId(Fixture->GetHunchId());
	}
	return SentBounds.update(Area, [&] { return To.set_guard_bounds(GuardId(), Area); });
}

hunch::Result<> UHunchGuardComponent::Remove(hunch::World& From)
{
	return From.remove_guard(GuardId());
}

void UHunchGuardComponent::Receive(UHunchSubsystem& Hunch, float Seconds)
{
	hunch::unreal::Stage& Stage = Hunch.GetStage();
	const hunch::Result<hunch::Order> Order = Stage.world.order(GuardId());
	if (!Order)
	{
		Speed = 0.0f;
		DesiredVelocity = FVector::ZeroVector;
		Goal = GetFeet();
		return;
	}
	const hunch::Vec3 Position = Stage.space.inward(GetFeet()), Facing = hunch::unreal::direction(GetForwardVector());
	const UHunchComponent* Hunted = Hunch.FindMember(uint64(Order->target));
	const EHunchAwareness Before = Awareness;
	Activity = EHunchActivity(Order->activity);
	Awareness = EHunchAwareness(Order->awareness);
	Meter = Order->meter;
	Focus = Order->focus;
	Target = Hunted ? Hunted->GetOwner() : nullptr;
	Goal = Stage.space.outward<FVector>(Order->goal);
	LookPoint = Stage.space.outward<FVector>(Order->look_at);
	Speed = Order->speed * 100.0f;
	DesiredVelocity = hunch::unreal::velocity<FVector>(*Order, Position, Seconds);

	// Each of these runs the game's code, which may destroy this guard. That sets its id to 0.
	if (Activity != EHunchActivity::TakenOver && Activity != EHunchActivity::Stunned)
	{
		Steer(hunch::unreal::turn(*Order, Position, Facing, RadiansPerSecond * Seconds));
	}
	if (HunchId != 0 && Awareness != Before)
	{
		OnAwarenessChanged.Broadcast(Awareness);
	}
	UHunchFixtureComponent* Door = Cast<UHunchFixtureComponent>(Hunch.FindMember(uint64(Order->door)));
	if (HunchId != 0 && Door && Door->DoorState == EHunchDoorState::Closed)
	{
		Door->Knock(GetOwner());
	}
}

void UHunchGuardComponent::Steer(double Degrees)
{
	APawn* Pawn = Cast<APawn>(GetOwner());
	const UPawnMovementComponent* Movement = Pawn ? Pawn->GetMovementComponent() : nullptr;
	if (bMovesOwner && Movement && Movement->GetMaxSpeed() > 0.0f)
	{
		// As a stick that is pushed part of the way, so the pawn's own settings stay as they are.
		Pawn->AddMovementInput(DesiredVelocity, 1.0f / Movement->GetMaxSpeed());
	}
	if (bTurnsOwner && Degrees != 0.0)
	{
		GetOwner()->AddActorWorldRotation(FRotator(0.0, Degrees, 0.0));
	}
}

void UHunchGuardComponent::Tell(UHunchSubsystem& Hunch, const hunch::Event& Event)
{
	const FVector Place = Hunch.GetStage().space.outward<FVector>(Event.place);
	const auto TellBoth = [&](FHunchActorEvent& Own, auto* Other, auto Theirs)
	{
		if (Other)
		{
			Own.Broadcast(Other->GetOwner());
			// The first handler may have destroyed either.
			if (HunchId != 0 && Other->GetHunchId() != 0)
			{
				(Other->*Theirs).Broadcast(GetOwner());
			}
		}
	};
	UHunchTargetComponent* Hunted = Cast<UHunchTargetComponent>(Hunch.FindMember(uint64(Event.target)));
	UHunchFixtureComponent* Fixture = Cast<UHunchFixtureComponent>(Hunch.FindMember(uint64(Event.fixture)));
	switch (Event.kind)
	{
	// Receive tells of this, for whoever is most on the guard's mind.
	case hunch::EventKind::AwarenessChanged: break;
	case hunch::EventKind::Glimpsed: OnGlimpsed.Broadcast(Place); break;
	case hunch::EventKind::Spotted: TellBoth(OnSpotted, Hunted, &UHunchTargetComponent::OnSpotted); break;
	case hunch::EventKind::Lost: OnLost.Broadcast(Place); break;
	case hunch::EventKind::Heard: OnHeard.Broadcast(Place, EHunchNoiseKind(Event.noise), int32(Event.tag)); break;
	case hunch::EventKind::Shouted: OnShouted.Broadcast(); break;
	case hunch::EventKind::FoundEvidence: TellBoth(OnFoundEvidence, Fixture, &UHunchFixtureComponent::OnFound); break;
	case hunch::EventKind::ClearedSpot: TellBoth(OnClearedSpot, Fixture, &UHunchFixtureComponent::OnCleared); break;
	case hunch::EventKind::Baffled: OnBaffled.Broadcast(); break;
	case hunch::EventKind::GaveUp: OnGaveUp.Broadcast(); break;
	case hunch::EventKind::Caught: TellBoth(OnCaught, Hunted, &UHunchTargetComponent::OnCaught); break;
	default: break;
	}
}
