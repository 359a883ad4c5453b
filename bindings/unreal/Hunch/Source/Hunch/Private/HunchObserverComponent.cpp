#include "HunchObserverComponent.h"

#include "GameFramework/Actor.h"
#include "HunchFixtureComponent.h"
#include "HunchSubsystem.h"
#include "HunchTargetComponent.h"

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
	LookPoint = Hunch.GetStage().space.outward<FVector>(Order->look_at);

	// Each of the calls below runs the game's code, which may destroy this component. That sets HunchId to 0.
	Obey(Hunch, *Order, Seconds);
	if (HunchId != 0 && Awareness != Before)
	{
		OnAwarenessChanged.Broadcast(Awareness);
	}
	UHunchFixtureComponent* Door = Cast<UHunchFixtureComponent>(Hunch.FindMember(uint64(Order->door)));
	if (HunchId != 0 && Door && Door->DoorState == EHunchDoorState::Closed)
	{
		Door->RequestOpen(GetOwner());
	}
}

void UHunchObserverComponent::RaiseEvent(
	UHunchSubsystem& Hunch, const hunch::Event& Event, const FHunchEvent& Converted)
{
	const auto RaiseBoth = [&](FHunchActorEvent& Own, auto* Other, auto Theirs)
	{
		if (Other)
		{
			Own.Broadcast(Other->GetOwner());
			// The first handler may have destroyed either component.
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
	case hunch::EventKind::Glimpsed: OnGlimpsed.Broadcast(Converted.Place); break;
	case hunch::EventKind::Spotted: RaiseBoth(OnSpotted, Hunted, &UHunchTargetComponent::OnSpotted); break;
	case hunch::EventKind::Lost: OnLost.Broadcast(Converted.Place); break;
	case hunch::EventKind::Heard: OnHeard.Broadcast(Converted.Place, Converted.Noise, Converted.Tag); break;
	case hunch::EventKind::Shouted: OnShouted.Broadcast(); break;
	case hunch::EventKind::FoundEvidence: RaiseBoth(OnFoundEvidence, Fixture, &UHunchFixtureComponent::OnFound); break;
	case hunch::EventKind::ClearedSpot: RaiseBoth(OnClearedSpot, Fixture, &UHunchFixtureComponent::OnCleared); break;
	case hunch::EventKind::Baffled: OnBaffled.Broadcast(); break;
	case hunch::EventKind::GaveUp: OnGaveUp.Broadcast(); break;
	case hunch::EventKind::Caught: RaiseBoth(OnCaught, Hunted, &UHunchTargetComponent::OnCaught); break;
	// Other kinds have only OnEvent. OnAwarenessChanged follows the Awareness property, so Receive raises it.
	default: break;
	}
	if (HunchId != 0)
	{
		OnEvent.Broadcast(Converted);
	}
}
