#pragma once

#include "CoreMinimal.h"
#include "HunchComponent.h"
#include "HunchProfiles.h"
#include "HunchGuardComponent.generated.h"

/** What a guard does while it is calm. */
UENUM(BlueprintType)
enum class EHunchRoutine : uint8
{
	/** It walks its stops, or with none goes to whatever has been unwatched longest. */
	Patrol,
	/** It stands where it was when it took that up. */
	Post,
};

/** A point of a patrol route. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchStop
{
	GENERATED_BODY()

	/** Where to go, and which way to look there. A Target Point will do. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	TObjectPtr<AActor> Actor = nullptr;

	/** How long to wait there. Seconds, from 0, default 0. Raise it and the player has longer to slip by elsewhere. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ForceUnits = "s"))
	float Wait = 0.0f;
};

/** A guard's senses and mind. Add it to a Character, or to any actor for a camera. It looks along its own +X. */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchGuardComponent : public UHunchComponent
{
	GENERATED_BODY()

public:
	/** Guards with the same name search together. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FName Squad;

	/** Whether to use Profile. Default off, for the defaults of the game's difficulty, widened to fit its pawn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bUseProfile = false;

	/** Its body, senses and temper. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (EditCondition = "bUseProfile"))
	FHunchGuardProfile Profile;

	/** What it does while it is calm. Default Patrol. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchRoutine Routine = EHunchRoutine::Patrol;

	/** The round that it walks on patrol. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Hunch")
	TArray<FHunchStop> Stops;

	/** An actor with a fixture of the kind Bounds, which it never leaves. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Hunch")
	TObjectPtr<AActor> BoundsActor = nullptr;

	/** Whether it walks its pawn, by movement input. Default on. Turn it off if a behaviour tree does that. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bMovesOwner = true;

	/** Whether it turns its actor towards LookPoint. Default on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bTurnsOwner = true;

	/** What it is doing. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	EHunchActivity Activity = EHunchActivity::Idle;

	/** How aware it is of whoever is most on its mind. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	EHunchAwareness Awareness = EHunchAwareness::Unaware;

	/** The same as a meter, for the player to see: 0.5 on turning suspicious, and 1 on turning alert. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	float Meter = 0.0f;

	/** How sure its hunt is: 1 when the target is pinned to a spot, falling to 0 as it could be anywhere. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	float Focus = 0.0f;

	/** Whoever is most on its mind, if it has seen them. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	TObjectPtr<AActor> Target = nullptr;

	/** Where it is going, or where it stands. Give this to the engine's path finding. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector Goal = FVector::ZeroVector;

	/** How fast to go, in centimetres a second. 0 means stand still. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	float Speed = 0.0f;

	/** The level velocity that takes it along its own route. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector DesiredVelocity = FVector::ZeroVector;

	/** A point at the height of feet to turn its head towards. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector LookPoint = FVector::ZeroVector;

	/** Awareness has changed. */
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

	/** It has shouted for help. */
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

	/** It has stopped looking. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnGaveUp;

	/** It is alert, and has reached a target. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnCaught;

	/** For a while it perceives nothing and stands still. 0 brings it round at once. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool Stun(float Seconds);

	/** Takes it over for a cutscene, or gives it back. Meanwhile it perceives nothing, and is not moved or turned. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool TakeOver(bool bTakenOver);

	/** It cannot get to its goal, and should take another. After two seconds with no headway it does so by itself. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool ReportUnreachable();

	/** Raises the Blueprint events for something that has happened to it. */
	void Tell(UHunchSubsystem& Hunch, const hunch::Event& Event);

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;
	virtual void Receive(UHunchSubsystem& Hunch, float Seconds) override;
	virtual hunch::Result<> Remove(hunch::World& From) override;

private:
	hunch::GuardId GuardId() const { return hunch::GuardId(HunchId); }
	hunch::GuardDef ToDef(EHunchPreset Difficulty) const;
	hunch::Result<> SendRoutine(hunch::unreal::Stage& Stage, hunch::Vec3 Position, hunch::Vec3 Facing);
	hunch::Result<> SendBounds(hunch::World& To);
	void Steer(double Degrees);

	FName SentSquad;
	hunch::unreal::Sent SentDef, SentPost, SentStops, SentBounds;
	std::vector<hunch::Stop> Route;
	float RadiansPerSecond = 0.0f;
};
