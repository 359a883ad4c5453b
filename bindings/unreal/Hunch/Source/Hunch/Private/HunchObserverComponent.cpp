#include "HunchObserverComponent.h"

#include "GameFramework/Actor.h"
#include "HunchFixtureComponent.h"
#include "HunchMarkerComponent.h"
#include "HunchSubsystem.h"
#include "HunchTargetComponent.h"
#include "Net/UnrealNetwork.h"

UHunchObserverComponent::UHunchObserverComponent()
{
	SetIsReplicatedByDefault(true);
}

void UHunchObserverComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UHunchObserverComponent, Activity);
	DOREPLIFETIME(UHunchObserverComponent, Awareness);
	DOREPLIFETIME(UHunchObserverComponent, Meter);
	DOREPLIFETIME(UHunchObserverComponent, Focus);
	DOREPLIFETIME(UHunchObserverComponent, Target);
	DOREPLIFETIME(UHunchObserverComponent, bSeesTarget);
	DOREPLIFETIME(UHunchObserverComponent, bHasClearShot);
	DOREPLIFETIME(UHunchObserverComponent, LookPoint);
}

void UHunchObserverComponent::OnRep_Awareness()
{
	OnAwarenessChanged.Broadcast(Awareness);
}

bool UHunchObserverComponent::Stun(float Seconds)
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.stun(GuardId(), Seconds); });
}

bool UHunchObserverComponent::TakeOver(bool bTakenOver)
{
	return UHunchSubsystem::Command(*this, [&](auto& Stage) { return Stage.world.take_over(GuardId(), bTakenOver); });
}

void UHunchObserverComponent::Receive(UHunchSubsystem& Hunch, float Seconds)
{
	const hunch::Result<hunch::Order> Order = Hunch.GetStage().world.order(GuardId());
	if (!Order)
	{
		Halt();
		return;
	}
	const EHunchAwareness Before = Awareness;
	Activity = EHunchActivity(Order->activity);
	Awareness = EHunchAwareness(Order->awareness);
	Meter = Order->meter;
	Focus = Order->focus;
	Target = Hunch.FindActor(uint64(Order->target));
	bSeesTarget = Order->sees_target != 0;
	bHasClearShot = Order->has_clear_shot != 0;
	LookPoint = Hunch.GetStage().space.outward<FVector>(Order->look_at);

	// Each of the calls below runs the game's code, which may destroy this component. That sets HunchId to 0.
	Obey(Hunch, *Order, Seconds);
	if (HunchId != 0 && Awareness != Before)
	{
		OnAwarenessChanged.Broadcast(Awareness);
	}
	UHunchFixtureComponent* Door = Cast<UHunchFixtureComponent>(Hunch.FindMember(uint64(Order->door)));
	if (HunchId != 0 && Door)
	{
		Door->RequestOpen(GetOwner());
	}
	if (HunchId != 0)
	{
		FollowChore(Hunch, *Order);
	}
}

void UHunchObserverComponent::AnnounceEvent(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture)
{
	// Clients are told first, since a handler on the server may destroy this component.
	if (GetNetMode() != NM_Standalone)
	{
		MulticastEvent(Event, Hunted, Fixture);
	}
	RaiseEvent(Event, Hunted, Fixture);
}

void UHunchObserverComponent::MulticastEvent_Implementation(
	const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture)
{
	// A multicast runs on the server too, which raises its own events.
	UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld());
	if (Hunch && GetNetMode() == NM_Client)
	{
		RaiseEvent(Event, Hunted, Fixture);
		Hunch->OnEvent.Broadcast(Event);
	}
}

void UHunchObserverComponent::RaiseEvent(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture)
{
	// A client may not have the other actor, and the guard's own delegate is then given null.
	const auto RaiseBoth = [&](FHunchActorEvent& Own, auto* Other, auto Theirs)
	{
		if (Other || GetNetMode() == NM_Client)
		{
			Own.Broadcast(Other ? Other->GetOwner() : nullptr);
		}
		// The first handler may have destroyed either component.
		if (Other && HasBegunPlay() && Other->HasBegunPlay())
		{
			(Other->*Theirs).Broadcast(GetOwner());
		}
	};
	UHunchTargetComponent* Intruder = Cast<UHunchTargetComponent>(Hunted);
	UHunchFixtureComponent* Thing = Cast<UHunchFixtureComponent>(Fixture);
	switch (Event.Kind)
	{
	case EHunchEventKind::Glimpsed: OnGlimpsed.Broadcast(Event.Place); break;
	case EHunchEventKind::Spotted: RaiseBoth(OnSpotted, Intruder, &UHunchTargetComponent::OnSpotted); break;
	case EHunchEventKind::Lost: OnLost.Broadcast(Event.Place); break;
	case EHunchEventKind::Heard: OnHeard.Broadcast(Event.Place, Event.Noise, Event.Tag); break;
	case EHunchEventKind::Shouted: OnShouted.Broadcast(); break;
	case EHunchEventKind::FoundEvidence: RaiseBoth(OnFoundEvidence, Thing, &UHunchFixtureComponent::OnFound); break;
	case EHunchEventKind::ClearedSpot: RaiseBoth(OnClearedSpot, Thing, &UHunchFixtureComponent::OnCleared); break;
	case EHunchEventKind::Baffled: OnBaffled.Broadcast(); break;
	case EHunchEventKind::Remembered: OnRemembered.Broadcast(Event.Place); break;
	case EHunchEventKind::Cue: OnCue.Broadcast(Event.Cue, Event.Room, Event.Place); break;
	case EHunchEventKind::Arrived: OnArrived.Broadcast(); break;
	case EHunchEventKind::GaveUp: OnGaveUp.Broadcast(); break;
	case EHunchEventKind::Caught: RaiseBoth(OnCaught, Intruder, &UHunchTargetComponent::OnCaught); break;
	case EHunchEventKind::FoundClue: OnFoundClue.Broadcast(Event.Clue, Event.Fixture, Event.Place); break;
	case EHunchEventKind::Reported:
		OnReported.Broadcast(Event.Place);
		if (UHunchMarkerComponent* Alarm = Cast<UHunchMarkerComponent>(Fixture); Alarm && HasBegunPlay() && Alarm->HasBegunPlay())
		{
			Alarm->OnSounded.Broadcast(GetOwner());
		}
		break;
	// Other kinds have only OnEvent. OnAwarenessChanged follows the Awareness property, so Receive raises it.
	default: break;
	}
	if (HasBegunPlay())
	{
		OnEvent.Broadcast(Event);
	}
}
