#pragma once

#include "CoreMinimal.h"
#include "HunchNative.h"
#include "HunchTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "WorldCollision.h"
#include "HunchSubsystem.generated.h"

class ANavigationData;
class UHunchComponent;

/** Bakes a game's level, and steps its guards after physics. A call that is refused logs why, and gives false. */
UCLASS()
class HUNCH_API UHunchSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void OnWorldBeginPlay(UWorld& InWorld) override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

	/** For guards and squads that have no profile. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	EHunchPreset Difficulty = EHunchPreset::Normal;

	/** Whether to draw sight zones, routes, noises, fixtures and belief. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	bool bDrawDebug = false;

	/** The seconds of play that it keeps for SaveRecording, or 0 for none. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	float RecordSeconds = 0.0f;

	/** A bake is done, and the guards are on the new level. It comes for the draft, and for each bake after that. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnBakeFinished;

	/** A bug in Hunch has stopped this world. Its guards stand still, and the game carries on. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnPoisoned;

	/** Whether the level is baked and the guards are thinking. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	bool IsRunning() const { return Stage.is_running(); };

	/** How far the latest bake has got, from 0 to 1. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	float GetBakeProgress() const { return Stage.progress(); };

	/** Does the rest of the bake at once, as behind a loading screen. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	void FinishBake();

	/** Bakes again, as after a level has streamed in. Guards carry on meanwhile, and keep what they know. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	void Rebake();

	/** Makes a noise. Range is how far a default guard hears it in the open: about 1500 cm for a bottle. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool MakeNoise(FVector Place, float Range = 1500.0f, EHunchNoiseKind Kind = EHunchNoiseKind::Distraction,
		int32 Tag = 0);

	/** Alerts every guard of a squad to an intruder near a place. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool RaiseAlarm(FName Squad, FVector Place);

	/** Ends all of a squad's hunts, and makes its guards unaware. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool CallOff(FName Squad);

	/**
	 * The light, from 0 to 1, on someone whose feet are at a place: for a light gem. It is 0 until the level is baked.
	 */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	float GetLightAt(FVector Place);

	/**
	 * Writes the recording so far to a file, by convention NAME.hunchrecording, for the command `hunch replay`.
	 * Recording goes on. After OnPoisoned, this is the bug report.
	 */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool SaveRecording(const FString& Path);

	/** The whole library, for C++. Use its world only while IsRunning. */
	hunch::unreal::Stage& GetStage() { return Stage; }

	/** The squad of that name, which is added if it is new. */
	hunch::Result<hunch::SquadId> JoinSquad(FName Squad);

	/** The component that an id names, unless it has gone. */
	UHunchComponent* FindMember(uint64 Id) const;

	/** Makes a call on the world for someone, who is named in the log if it is refused. */
	template <class FCall>
	static bool Command(const UObject& Caller, FCall Call)
	{
		UHunchSubsystem* Hunch = ReadyFor(Caller);
		return Hunch && Hunch->Report(Caller, Call(Hunch->Stage));
	}

	void Join(UHunchComponent& Member);
	void Leave(UHunchComponent& Member);

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	struct FSquad
	{
		hunch::SquadId Id{};
		hunch::unreal::Sent SentDef;
	};

	UFUNCTION()
	void OnNavMeshBuilt(ANavigationData* NavData);

	static UHunchSubsystem* ReadyFor(const UObject& Caller);
	bool Report(const UObject& Caller, const hunch::Result<>& Result);
	hunch::SquadId FindSquad(FName Squad) const;
	void Bake(double Seconds);
	void SendAll();
	void SendMember(UHunchComponent& Member);
	void Step(float Seconds);
	void StepAndTrace(float Seconds);
	void OnTraceDone(const FTraceHandle& Handle, FTraceDatum& Datum);

	hunch::unreal::Stage Stage;
	/** In the order that they joined. Whoever leaves leaves a gap until the next frame, so that loops can go on. */
	TArray<TWeakObjectPtr<UHunchComponent>> Members;
	TMap<uint64, TWeakObjectPtr<UHunchComponent>> MembersById;
	TMap<FName, FSquad> Squads;
	FTraceDelegate TraceDelegate;
	hunch::unreal::Complaint BakeComplaint, SettingsComplaint, StepComplaint;
	std::vector<hunch::Line> Lines;
	float SecondsToRetry = 0.0f;
	bool bFloorIsStale = true;
	bool bBakeIsForced = false;
	bool bIsDraft = false;
	bool bHasStopped = false;
};
