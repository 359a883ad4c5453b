#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Info.h"
#include "HunchLevel.generated.h"

class UHunchLevelAsset;

/** Gives a map a level that was baked in the editor. Place one in the map, pick its Asset, and press Bake. */
UCLASS()
class HUNCH_API AHunchLevel : public AInfo
{
	GENERATED_BODY()

public:
	/** Where the baked level is kept. To make one, add a Data Asset of the class Hunch Level Asset. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hunch")
	TObjectPtr<UHunchLevelAsset> Asset = nullptr;

	/** Bakes the navmesh and the walls that are loaded into the asset. Load the whole map first, and save afterwards. */
	UFUNCTION(CallInEditor, BlueprintCallable, Category = "Hunch")
	void Bake();

	/** Why the asset no longer fits the map, or nothing if it still does. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	FString WhyStale();

#if WITH_EDITOR
	/** Has Map Check warn of a stale asset. */
	virtual void CheckForErrors() override;
#endif
};
