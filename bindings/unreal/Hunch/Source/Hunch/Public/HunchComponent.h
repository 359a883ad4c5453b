#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "HunchNative.h"
#include "HunchTypes.h"
#include "HunchComponent.generated.h"

class UHunchSubsystem;

/** What guards, targets and fixtures share. Each joins its world once the level is baked, and is read every frame. */
UCLASS(Abstract)
class HUNCH_API UHunchComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

	/** Its id in the subsystem's world, or 0 if it has yet to join. */
	uint64 GetHunchId() const { return HunchId; }

protected:
	friend class UHunchSubsystem;

	/** Joins if it has to, and sends whatever has changed. It runs none of the game's code. */
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) { return {}; }
	/** Comes after each step, and once more if the world is poisoned. It may run the game's code. */
	virtual void Receive(UHunchSubsystem& Hunch, float Seconds) {}
	virtual hunch::Result<> Remove(hunch::World& From) { return {}; }

	/** A pawn's feet, or on any other actor this component's own place. */
	FVector GetFeet() const;

	uint64 HunchId = 0;

private:
	hunch::unreal::Complaint Complaint;
};
