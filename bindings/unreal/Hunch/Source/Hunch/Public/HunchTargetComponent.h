#pragma once

#include "CoreMinimal.h"
#include "HunchComponent.h"
#include "HunchTargetComponent.generated.h"

/** Whoever is hunted. Add it to the player's pawn. */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchTargetComponent : public UHunchComponent
{
	GENERATED_BODY()

public:
	hunch::TargetDef ToDef() const;

	/** How it holds itself. Default Standing, which follows a pawn that crouches. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchStance Stance = EHunchStance::Standing;

	/** The height of its eyes when standing. Centimetres, 10 to 5000, default 160. Raise it and less cover hides it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "10", ClampMax = "5000", ForceUnits = "cm"))
	float EyeHeight = 160.0f;

	/**
	 * How suspicious it looks where it is not trespassing; 0 is a perfect disguise. 0 to 1, default 1. Raise it and
	 * guards react to it sooner.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Suspicion = 1.0f;

	/**
	 * The light on it from 0 up, if the game works that out; below 0, the light fixtures decide. -1 to 1, default -1.
	 * Raise it and it is seen sooner and from farther away.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "-1", ClampMax = "1"))
	float Light = -1.0f;

	/**
	 * The range of its footsteps at 400 cm/s. Centimetres, 0 to 10000, default 800. Raise it and the player has to go
	 * more slowly.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "10000", ForceUnits = "cm"))
	float FootstepRange = 800.0f;

	/** An alert guard sees it. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnSpotted;

	/** An alert guard has reached it. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnCaught;

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;
	virtual hunch::Result<> Remove(hunch::World& From) override;

private:
	hunch::unreal::Sent SentDef;
};
