#pragma once

#include "CoreMinimal.h"
#include "HunchComponent.h"
#include "HunchObserverComponent.generated.h"

/** What guards and cameras share: a squad, awareness of intruders, and events. The library calls both guards. */
UCLASS(Abstract)
class HUNCH_API UHunchObserverComponent : public UHunchComponent
{
	GENERATED_BODY()

public:
	UHunchObserverComponent();
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Guards and cameras with the same squad name share what they know, and search together. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FName Squad;

	/** What it is doing. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	EHunchActivity Activity = EHunchActivity::Idle;

	/** How aware it is of the intruder that it is most concerned with. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, ReplicatedUsing = OnRep_Awareness, Category = "Hunch|Order")
	EHunchAwareness Awareness = EHunchAwareness::Unaware;

	/** Awareness as a number to show the player. It is 0.5 on turning suspicious, and 1 on turning alert. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	float Meter = 0.0f;

	/** How sure its hunt is: 1 when it knows where the target is, and 0 when the target could be anywhere. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	float Focus = 0.0f;

	/** The intruder that it is most concerned with, or null if it has seen nobody. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	TObjectPtr<AActor> Target = nullptr;

	/** Whether it sees Target at this moment. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	bool bSeesTarget = false;

	/** Whether it sees Target, is alert to it, and has no other guard in the way. Let it fire only then. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	bool bHasClearShot = false;

	/** A point at the height of feet to turn its head towards. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	FVector LookPoint = FVector::ZeroVector;

	/** Anything has happened to it, including kinds of event that have no delegate of their own. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchAnyEvent OnEvent;

	/** Its Awareness property has changed. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchAwarenessEvent OnAwarenessChanged;

	/** It has made something out, but is not yet sure. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlaceEvent OnGlimpsed;

	/** It is alert, and sees a target. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnSpotted;

	/** It has lost sight of a target, which it last saw there. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlaceEvent OnLost;

	/** It has heard a noise, which seemed to come from there. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchNoiseEvent OnHeard;

	/** It has shouted for help, or a camera has sounded its siren. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnShouted;

	/** It has found a body or the like. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnFoundEvidence;

	/** It has checked a hiding spot, and found nobody. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnClearedSpot;

	/** Its squad has ruled out everywhere that it thought of. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnBaffled;

	/** It is going to look at a place where its squad has found the target before. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlaceEvent OnRemembered;

	/** It has something to say about a room, whose name is empty unless a marker gives it one. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchCueEvent OnCue;

	/** It has got to where it was sent, or as near as it can. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnArrived;

	/** It has stopped looking. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnGaveUp;

	/** It is alert, and has reached a target. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnCaught;

	/** It has noticed a clue of that kind there. Fixture is the actor of the door, the light or the prize, or else null. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchClueEvent OnFoundClue;

	/** It is a civilian, and has told a guard or sounded an alarm about that place. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlaceEvent OnReported;

	/** Makes it stand still and perceive nothing for some seconds. 0 ends a stun at once. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool Stun(float Seconds);

	/** Takes it over for a cutscene, or gives it back. Meanwhile it perceives nothing, and is not moved or turned. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool TakeOver(bool bTakenOver);

	/** Raises the delegates for one of its events, on the server and on clients. Hunted and Fixture may be null. */
	void AnnounceEvent(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture);

protected:
	virtual void Receive(UHunchSubsystem& Hunch, float Seconds) override;

	/** Moves and turns as an order says. It may run the game's code. */
	virtual void Obey(UHunchSubsystem& Hunch, const hunch::Order& Order, float Seconds) {}
	/** Passes on an order's chore. It may run the game's code. */
	virtual void FollowChore(UHunchSubsystem& Hunch, const hunch::Order& Order) {}
	/** Is called in place of Obey when there is no order, as in a poisoned world. */
	virtual void Halt() {}

	hunch::GuardId GuardId() const { return hunch::GuardId(HunchId); }
	bool CanAct() const
	{
		return Activity != EHunchActivity::TakenOver && Activity != EHunchActivity::Stunned && Activity != EHunchActivity::Driven;
	}

	/** How fast it may turn. Send sets this. */
	float RadiansPerSecond = 0.0f;

	UFUNCTION()
	void OnRep_Awareness();

	UFUNCTION(NetMulticast, Reliable)
	void MulticastEvent(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture);
	void MulticastEvent_Implementation(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture);

private:
	void RaiseEvent(const FHunchEvent& Event, UHunchComponent* Hunted, UHunchComponent* Fixture);
};
