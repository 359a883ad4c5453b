#include "HunchDisplayComponent.h"

#include "GameFramework/Actor.h"
#include "HunchObserverComponent.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "UObject/ConstructorHelpers.h"

UHunchDisplayComponent::UHunchDisplayComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	static ConstructorHelpers::FObjectFinder<UMaterialInterface> Plain(
		TEXT("/Engine/EngineDebugMaterials/M_SimpleUnlitTranslucent.M_SimpleUnlitTranslucent"));
	BaseMaterial = Plain.Object;
	// This group comes after the subsystem's step, so the display shows this frame's guard.
	PrimaryComponentTick.TickGroup = TG_PostUpdateWork;
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.bAllowTickOnDedicatedServer = false;
	SetCollisionEnabled(ECollisionEnabled::NoCollision);
	SetCanEverAffectNavigation(false);
	SetCastShadow(false);
}

void UHunchDisplayComponent::BeginPlay()
{
	Super::BeginPlay();
	if (!GetOwner()->FindComponentByClass<UHunchObserverComponent>())
	{
		UE_LOG(LogHunch, Warning, TEXT("%s: its actor has no Hunch Guard or Hunch Camera to show."), *GetPathName());
	}
	LayerMaterials.Reset();
	for (int32 Section = 0; Section < 2; ++Section)
	{
		LayerMaterials.Add(UMaterialInstanceDynamic::Create(BaseMaterial, this));
		SetMaterial(Section, LayerMaterials[Section]);
	}
}

void UHunchDisplayComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* Function)
{
	Super::TickComponent(DeltaTime, TickType, Function);
	DisplayLayers[0].Corners.Reset();
	DisplayLayers[1].Corners.Reset();
	FLinearColor Colour = UnawareColor;
	const UHunchObserverComponent* Observer = GetOwner()->FindComponentByClass<UHunchObserverComponent>();
	if (Observer && IsVisible() && GetNetMode() != NM_DedicatedServer)
	{
		Shape(*Observer, DisplayLayers[0], DisplayLayers[1]);
		Colour = Observer->Awareness == EHunchAwareness::Alert ? AlertColor
			: Observer->Awareness == EHunchAwareness::Suspicious ? SuspiciousColor
			: UnawareColor;
	}
	for (int32 Section = 0; Section < LayerMaterials.Num(); ++Section)
	{
		ShowLayer(Section, Colour);
	}
}

void UHunchDisplayComponent::ShowLayer(int32 Section, FLinearColor Colour)
{
	TArray<FVector>& Corners = DisplayLayers[Section].Corners;
	const bool bWasShown = std::exchange(bLayerIsShown[Section], Corners.Num() > 0);
	if (Corners.Num() == 0)
	{
		if (bWasShown)
		{
			ClearMeshSection(Section);
		}
		return;
	}
	for (FVector& Corner : Corners)
	{
		Corner = GetComponentTransform().InverseTransformPosition(Corner);
	}
	// Each triangle is given both ways round, so that any material shows it from either side.
	LayerTriangles.Reset();
	for (int32 First = 0; First + 2 < Corners.Num(); First += 3)
	{
		for (const int32 Offset : {0, 1, 2, 0, 2, 1})
		{
			LayerTriangles.Add(First + Offset);
		}
	}
	CreateMeshSection(Section, Corners, LayerTriangles, TArray<FVector>(), TArray<FVector2D>(), TArray<FColor>(),
		TArray<FProcMeshTangent>(), false);
	Colour.A *= DisplayLayers[Section].Opacity;
	LayerMaterials[Section]->SetVectorParameterValue(TEXT("Color"), Colour);
}
