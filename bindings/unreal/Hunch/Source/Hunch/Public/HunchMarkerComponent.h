#pragma once

#include "CoreMinimal.h"
#include "HunchComponent.h"
#include "HunchMarkerComponent.generated.h"

/**
 * A point that names a room or an opening, or marks an exit, a prize or an alarm. Put it on the floor or above it. It
 * holds after a new bake, since it goes by its place.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchMarkerComponent : public UHunchComponent
{
	GENERATED_BODY()

public:
	/** What it says about its place. Default Room. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchMarkerKind Kind = EHunchMarkerKind::Room;

	/** The name that it gives, such as "the hall". Several markers may share one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FString Label;

	/** Whether it has any effect. Switch a prize off once it has been taken. Default on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bEnabled = true;

	/** Prizes: whether guards take it as a clue when it has been switched off or destroyed. Default off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bWatched = false;

	/** Alarms: that civilian has sounded it. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnSounded;

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;
};
