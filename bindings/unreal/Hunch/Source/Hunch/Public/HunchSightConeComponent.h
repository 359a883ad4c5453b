#pragma once

#include "CoreMinimal.h"
#include "HunchDisplayComponent.h"
#include "HunchNative.h"
#include "HunchSightConeComponent.generated.h"

/**
 * Shows on the floor what its actor's guard or camera can see. Walls and shut doors cut it, and it is fainter where
 * crouching hides the player. It shows nothing on a client, which has no guards' world to ask.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchSightConeComponent : public UHunchDisplayComponent
{
	GENERATED_BODY()

public:
	UHunchSightConeComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer) {}

	/** Its opacity where even a crouching player is seen. 0 to 1, default 0.3. Raise it and the cone hides more floor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Opacity = 0.3f;

	/** Its opacity where crouching hides the player. 0 to 1, default 0.1. Raise it and cover stands out less. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float CoverOpacity = 0.1f;

	/**
	 * The light that it supposes the player to be in, such as Get Light At gives. 0 to 1, default 1. Raise it and the
	 * cone reaches farther.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Light = 1.0f;

protected:
	virtual void Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint) override;

private:
	std::vector<hunch::ConeVertex> ConeVertices;
};
