// A stand-in for Unreal's procedural meshes, materials and the player's view.
// The mesh keeps its sections for the tests to read.
#pragma once

#include "actors.h"

struct FVector2D {
    double X, Y;
    FVector2D(double InX, double InY) : X(InX), Y(InY) {}
};
struct FLinearColor {
    float R, G, B, A;
    FLinearColor(float InR, float InG, float InB, float InA) : R(InR), G(InG), B(InB), A(InA) {}
};
class UMaterialInterface : public UObject {};
class UMaterialInstanceDynamic : public UMaterialInterface {
public:
    static UMaterialInstanceDynamic *Create(UMaterialInterface *, UObject *) { return new UMaterialInstanceDynamic; }
    void SetVectorParameterValue(FName, FLinearColor Value) { StandInColour = Value; }

    FLinearColor StandInColour{0, 0, 0, 0};
};
struct ConstructorHelpers {
    template <class T> struct FObjectFinder {
        explicit FObjectFinder(const TCHAR *) {}
        T *Object = GetMutableDefault<T>();
    };
};

enum ELevelTick { LEVELTICK_All };
enum ETickingGroup { TG_DuringPhysics, TG_PostUpdateWork };
namespace ECollisionEnabled { enum Type { NoCollision, QueryAndPhysics }; }
struct FActorComponentTickFunction {
    ETickingGroup TickGroup = TG_DuringPhysics;
    bool bCanEverTick = false, bAllowTickOnDedicatedServer = true;
};
struct FProcMeshTangent {};
class UProceduralMeshComponent : public UPrimitiveComponent {
public:
    UProceduralMeshComponent(const FObjectInitializer &) {}
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *) {}
    void SetCollisionEnabled(ECollisionEnabled::Type Kind) { bStandInCollides = Kind != ECollisionEnabled::NoCollision; }
    void SetCanEverAffectNavigation(bool bAffects) { bStandInAffectsNavigation = bAffects; }
    void SetCastShadow(bool) {}
    void SetMaterial(int32 Section, UMaterialInterface *Material) {
        StandInMaterials[Section].reset(Cast<UMaterialInstanceDynamic>(Material));
    }
    void ClearMeshSection(int32 Section) { StandInCorners[Section].clear(); }
    void CreateMeshSection(int32 Section, const TArray<FVector> &Vertices, const TArray<int32> &Triangles,
                           const TArray<FVector> &, const TArray<FVector2D> &, const TArray<FColor> &,
                           const TArray<FProcMeshTangent> &, bool) {
        ClearMeshSection(Section);
        for (const int32 Index : Triangles) StandInCorners[Section].push_back(GetComponentTransform().TransformPosition(Vertices[Index]));
    }

    FActorComponentTickFunction PrimaryComponentTick;
    std::vector<FVector> StandInCorners[2];
    std::unique_ptr<UMaterialInstanceDynamic> StandInMaterials[2];
};

class APlayerCameraManager {
public:
    FRotator GetCameraRotation() const { return StandInView; }

    FRotator StandInView{0, 0, 0};
};
struct UGameplayStatics {
    static APlayerCameraManager *GetPlayerCameraManager(const UObject *, int32) { return GetMutableDefault<APlayerCameraManager>(); }
};
