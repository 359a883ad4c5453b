#pragma once

#include "CoreMinimal.h"
#include "HunchDisplayComponent.h"
#include "HunchMeterComponent.generated.h"

/**
 * A bar that fills as its actor's guard or camera notices the player. It faces the player's view, and is hidden while it
 * is empty.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchMeterComponent : public UHunchDisplayComponent
{
	GENERATED_BODY()

public:
	UHunchMeterComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer) {}

	/** The bar's width and height. Centimetres, from 0, default 60 by 8. Raise it and it can be read from farther away. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FVector2D BarSize = FVector2D(60.0, 8.0);

	/** How far above this component it floats. Centimetres, default 120, which clears a Character's head. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ForceUnits = "cm"))
	float BarLift = 120.0f;

protected:
	virtual void Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint) override;
};
