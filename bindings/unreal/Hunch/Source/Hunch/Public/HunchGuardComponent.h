#pragma once

#include "CoreMinimal.h"
#include "HunchObserverComponent.h"
#include "HunchProfiles.h"
#include "HunchGuardComponent.generated.h"

/** What a guard does while it is calm. */
UENUM(BlueprintType)
enum class EHunchRoutine : uint8
{
	/** It walks its stops, or with none goes to whatever has been unwatched longest. */
	Patrol,
	/** It stands where it was when its routine became Post. */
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

/** How a guard holds itself, for an animation graph. Angles are in degrees, and are positive to the right or upwards. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchPosture
{
	GENERATED_BODY()

	/** How far its head is turned from the way that its body faces. Give this to an Aim Offset. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, Category = "Hunch")
	float HeadYaw = 0.0f;

	/** How far its head is tilted. Give this to an Aim Offset. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, Category = "Hunch")
	float HeadPitch = 0.0f;

	/** How fast its body is turning, in degrees a second, for turns on the spot and leaning. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, Category = "Hunch")
	float TurnSpeed = 0.0f;

	/** The direction in which it walks, from the way that its body faces, for a strafing Blend Space. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, Category = "Hunch")
	float MoveYaw = 0.0f;
};

/** A guard's senses and mind. Add it to a Character. Its body faces along its own +X. */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchGuardComponent : public UHunchObserverComponent
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	virtual void RequestChore(EHunchChore Asked, AActor* Guard) override;

	/** Whether to use Profile. Default off, in which case the game's difficulty decides. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bUseProfile = false;

	/** Its body, senses and temper. If its pawn's collider is wider than Radius, the collider counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (EditCondition = "bUseProfile"))
	FHunchGuardProfile Profile;

	/** What it does while it is calm. Default Patrol. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchRoutine Routine = EHunchRoutine::Patrol;

	/** The route that it walks on patrol. After the last stop it goes on to the first. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Hunch")
	TArray<FHunchStop> Stops;

	/** An actor with a Hunch Fixture of the kind Bounds. The guard never leaves that fixture's box. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Hunch")
	TObjectPtr<AActor> BoundsActor = nullptr;

	/** Whether it walks its pawn, by movement input. Default on. Turn it off if a behaviour tree does that. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bMovesOwner = true;

	/**
	 * Whether it turns its actor and its head. Default on. Off, it sees along this component's own +X, so the game can
	 * turn the actor, or attach this component to an eye that it animates.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bTurnsOwner = true;

	/**
	 * Whether its body faces its path while its head turns to LookPoint. Default on. Off, the whole body turns to look,
	 * which suits a guard whose head cannot be seen to turn.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (EditCondition = "bTurnsOwner"))
	bool bFacesPath = true;

	/**
	 * The name of an optional Movable component of its actor, whose +X is turned the way that the guard looks. A skeletal
	 * mesh uses Posture instead.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FName Head;

	/** Whether a mate who finds it stunned ends the stun. Default off. Turn it off again when the guard is dead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bCanBeWoken = false;

	/** How its head and body are turned. Restore State turns the head as it was when the game was saved. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Transient, ReplicatedUsing = OnRep_Posture, Category = "Hunch|Order")
	FHunchPosture Posture;

	/** Where it is going, or where it stands. Give this to the engine's path finding. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector Goal = FVector::ZeroVector;

	/** How fast to go, in centimetres a second. 0 means stand still. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	float Speed = 0.0f;

	/** The horizontal velocity that takes it along the route that Hunch has planned. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector DesiredVelocity = FVector::ZeroVector;

	/** Whether it has stepped into a teleporter. If your own code moves its actor, put its feet at TeleportExit. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	bool bTeleports = false;

	/** The far end of the latest teleporter that it has stepped into. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Hunch|Order")
	FVector TeleportExit = FVector::ZeroVector;

	/** What it is reaching out to do. A chore that Hunch's components carry out lasts for only one frame. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	EHunchChore Chore = EHunchChore::None;

	/** The actor of the door, the light or the mate of its chore, or null. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	TObjectPtr<AActor> ChoreActor = nullptr;

	/** Where the object of its latest chore is, at the height of feet. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Replicated, Category = "Hunch|Order")
	FVector ChorePlace = FVector::ZeroVector;

	/** It has reached out to do that chore to that door, light or mate. This comes once, just before the chore is done. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchChoreEvent OnChoreBegan;

	/** Sends it to a place, at a run or a walk, and keeps it there until it is released. It goes on perceiving, but joins no hunt. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool SendTo(FVector Place, bool bIsRunning);

	/** Lets the game move and turn its actor until it is released. It goes on perceiving, but joins no hunt. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool Drive();

	/** Gives it back to its squad, after Send To or Drive. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool Release();

	/** Tells it that its goal cannot be reached, so that it picks another. It also does so if stuck for two seconds. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool ReportUnreachable();

	/** For some seconds, has it walk the last stretch to its goal, which Move To leaves out. The service calls this. */
	void FinishMovesFor(float Seconds) { SecondsToFinishMoves = Seconds; }

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;
	virtual void Obey(UHunchSubsystem& Hunch, const hunch::Order& Order, float Seconds) override;
	virtual void FollowChore(UHunchSubsystem& Hunch, const hunch::Order& Order) override;
	virtual void Halt() override;
	virtual void Resume(UHunchSubsystem& Hunch) override;

	UFUNCTION()
	void OnRep_Posture();

	/** A chore may be over before its property has replicated, so clients are told of it by a call. */
	UFUNCTION(NetMulticast, Reliable)
	void MulticastChore(EHunchChore Begun, AActor* Other, FVector Place);
	void MulticastChore_Implementation(EHunchChore Begun, AActor* Other, FVector Place);

private:
	bool CrossLink(UHunchSubsystem& Hunch, const FVector& Next, float Seconds);
	void TakeTeleporter(UHunchSubsystem& Hunch);
	void TurnBodyAndHead(UHunchSubsystem& Hunch, float Seconds);
	void TurnWholeBody(const hunch::Order& Order, hunch::Vec3 Position, float Seconds);
	void KeepPawnFromOrienting(bool bKeeps);
	USceneComponent* FindHead() const;
	void AimHead();
	FRotator GetGaze() const;
	bool ReadStops(const hunch::unreal::Space& Space);

	/** The last Stops that all had actors, in the library's space. */
	std::vector<hunch::Stop> Route;
	uint64 ChoreId = 0;
	float SecondsToFinishMoves = 0.0f;
	/** How much longer the controller may take over the link that it is crossing, or 0. */
	float SecondsToCross = 0.0f;
	bool bHasStoppedOrienting = false;
};
