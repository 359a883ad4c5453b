#pragma once

#include "CoreMinimal.h"
#include "HunchDisplayComponent.h"
#include "HunchNative.h"
#include "HunchSightConeComponent.generated.h"

/**
 * Shows on the floor what its actor's guard or camera can see. Walls and shut doors cut it, and it is fainter where
 * crouching hides the player. The server sends its shape to clients, unless Component Replicates is off.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchSightConeComponent : public UHunchDisplayComponent
{
	GENERATED_BODY()

public:
	UHunchSightConeComponent(const FObjectInitializer& ObjectInitializer);
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* Function) override;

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

	/**
	 * How often the server sends its shape to clients. Times a second, 1 to 60, default 10. Raise it and the cone moves
	 * more smoothly on a client, and takes more bandwidth.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "1", ClampMax = "60"))
	float SendsPerSecond = 10.0f;

protected:
	virtual void Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint) override;

private:
	hunch::Span<const hunch::ConeVertex> ReadCone(const UHunchObserverComponent& Observer);
	void PackForClients(const UHunchObserverComponent& Observer);

	/** The shape that clients draw, as HunchCore/PackedCone.h packs it. The reach is in metres. */
	UPROPERTY(Transient, Replicated)
	FVector SentApex = FVector::ZeroVector;

	UPROPERTY(Transient, Replicated)
	float SentReach = 0.0f;

	UPROPERTY(Transient, Replicated)
	TArray<uint32> SentKnots;

	float SecondsToSend = 0.0f;
	std::vector<hunch::ConeVertex> ConeVertices;
};
