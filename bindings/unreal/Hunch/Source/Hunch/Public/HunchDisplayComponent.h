#pragma once

#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"
#include "HunchDisplayComponent.generated.h"

class UHunchObserverComponent;
class UMaterialInstanceDynamic;
class UMaterialInterface;

/** The base of the components that show the player something about their actor's guard or camera. */
UCLASS(Abstract)
class HUNCH_API UHunchDisplayComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UHunchDisplayComponent(const FObjectInitializer& ObjectInitializer);
	virtual void BeginPlay() override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* Function) override;

	/**
	 * What it is drawn with, which is read when play begins. The material needs a vector parameter named Color. The
	 * default is the engine's plain translucent one.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hunch")
	TObjectPtr<UMaterialInterface> BaseMaterial = nullptr;

	/** Its colour while the guard is unaware. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FLinearColor UnawareColor = FLinearColor(0.9f, 0.9f, 0.9f, 1.0f);

	/** Its colour while the guard is suspicious. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FLinearColor SuspiciousColor = FLinearColor(1.0f, 0.6f, 0.05f, 1.0f);

	/** Its colour while the guard is alert. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FLinearColor AlertColor = FLinearColor(1.0f, 0.05f, 0.05f, 1.0f);

protected:
	/** A part of the display that has one opacity. Every three corners, in world space, are a triangle. */
	struct FLayer
	{
		TArray<FVector> Corners;
		float Opacity = 1.0f;
	};

	/** Fills the two layers, which come empty. They are the mesh's sections 0 and 1. */
	virtual void Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint) {}

private:
	void ShowLayer(int32 Section, FLinearColor Colour);

	UPROPERTY(Transient)
	TArray<TObjectPtr<UMaterialInstanceDynamic>> LayerMaterials;

	FLayer DisplayLayers[2];
	bool bLayerIsShown[2] = {false, false};
	TArray<int32> LayerTriangles;
};
