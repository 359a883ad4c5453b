#pragma once

#include "CoreMinimal.h"
#include "HunchObserverComponent.h"
#include "HunchProfiles.h"
#include "HunchCameraComponent.generated.h"

/**
 * A security camera. It sweeps from side to side, follows what it sees, and calls its squad. Put it at the lens, clear
 * of the wall, and tilt it down. It looks along its own +X.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchCameraComponent : public UHunchObserverComponent
{
	GENERATED_BODY()

public:
	/** What it sees, and how it sweeps. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FHunchCameraProfile Profile;

	/**
	 * Whether it turns its whole actor. Default off, in which case it turns itself and whatever is attached to it.
	 * Either way, the parts that turn must be Movable.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bTurnsOwner = false;

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;
	virtual void Obey(UHunchSubsystem& Hunch, const hunch::Order& Order, float Seconds) override;
};
