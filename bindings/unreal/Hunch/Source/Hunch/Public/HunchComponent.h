#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "HunchNative.h"
#include "HunchTypes.h"
#include "HunchComponent.generated.h"

class UHunchSubsystem;

/** The base of every Hunch component. Each is a member of its world, and describes itself to it in every frame. */
UCLASS(Abstract)
class HUNCH_API UHunchComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

	/**
	 * The name that a save knows this component by. With none, a placed actor's component goes by its path, and a
	 * spawned actor's by the actor's class. Those that share a name are matched in the order that they began play.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Hunch")
	FName SaveName;

	/** Its id in the subsystem's world, or 0 if it is not in that world. Restoring a save may change it. */
	uint64 GetHunchId() const { return HunchId; }

	/** Its key as a member of the subsystem's world, or 0 if it is not playing. */
	uint64 GetMemberKey() const { return MemberKey; }

	/** A pawn's feet, or on any other actor this component's own place. */
	FVector GetFeet() const;

	/** Is called once when a guard reaches out to do a chore to this door, light or mate. It may run the game's code. */
	virtual void RequestChore(EHunchChore Asked, AActor* Guard) {}

protected:
	friend class UHunchSubsystem;

	/** Describes this component to the world, and sets HunchId. It runs none of the game's code. */
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) { return {}; }
	/** Is called after each step, and once more if the world is poisoned. It may run the game's code. */
	virtual void Receive(UHunchSubsystem& Hunch, float Seconds) {}
	/** Is called after a save is restored, in place of what it last received. It runs none of the game's code. */
	virtual void Resume(UHunchSubsystem& Hunch) {}

	template <class TId>
	hunch::Result<> KeepId(const hunch::Result<TId>& Synced)
	{
		HunchId = uint64(*Synced);
		return Synced;
	}

	/** The radius of a pawn's collider in metres, or 0 on any other actor. */
	float GetBodyRadius() const;

	uint64 MemberKey = 0;
	uint64 HunchId = 0;

private:
	std::string LastRefusal;
};
