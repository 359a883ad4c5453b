#include "BTService_Hunch.h"

#include "AIController.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BehaviorTree/BlackboardData.h"
#include "GameFramework/Pawn.h"
#include "HunchGuardComponent.h"

UBTService_Hunch::UBTService_Hunch(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	NodeName = TEXT("Hunch");
	Interval = 0.1f;
	RandomDeviation = 0.0f;
	bNotifyTick = true;
	bCallTickOnSearchStart = true;

	GoalKey.AddVectorFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, GoalKey));
	LookPointKey.AddVectorFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, LookPointKey));
	SpeedKey.AddFloatFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, SpeedKey));
	MeterKey.AddFloatFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, MeterKey));
	AwarenessKey.AddEnumFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, AwarenessKey),
		StaticEnum<EHunchAwareness>());
	ActivityKey.AddEnumFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, ActivityKey),
		StaticEnum<EHunchActivity>());
	TargetKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, TargetKey), AActor::StaticClass());
	ChoreKey.AddEnumFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, ChoreKey), StaticEnum<EHunchChore>());
	ChoreActorKey.AddObjectFilter(this, GET_MEMBER_NAME_CHECKED(UBTService_Hunch, ChoreActorKey), AActor::StaticClass());
	for (FBlackboardKeySelector* Key : GetKeys())
	{
		Key->AllowNoneAsValue(true);
	}
}

TArray<FBlackboardKeySelector*> UBTService_Hunch::GetKeys()
{
	return {&GoalKey, &LookPointKey, &SpeedKey, &MeterKey, &AwarenessKey, &ActivityKey, &TargetKey, &ChoreKey, &ChoreActorKey};
}

void UBTService_Hunch::InitializeFromAsset(UBehaviorTree& Asset)
{
	Super::InitializeFromAsset(Asset);
	if (const UBlackboardData* Data = GetBlackboardAsset())
	{
		for (FBlackboardKeySelector* Key : GetKeys())
		{
			Key->ResolveSelectedKey(*Data);
		}
	}
}

void UBTService_Hunch::TickNode(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds)
{
	Super::TickNode(OwnerComp, NodeMemory, DeltaSeconds);
	const AAIController* Controller = OwnerComp.GetAIOwner();
	const APawn* Pawn = Controller ? Controller->GetPawn() : nullptr;
	UHunchGuardComponent* Guard = Pawn ? Pawn->FindComponentByClass<UHunchGuardComponent>() : nullptr;
	UBlackboardComponent* Blackboard = OwnerComp.GetBlackboardComponent();
	if (!Guard || !Blackboard)
	{
		return;
	}
	// The blackboard ignores a name that it does not have, such as None.
	if (Guard->Speed > 0.0f)
	{
		Blackboard->SetValueAsVector(GoalKey.SelectedKeyName, Guard->Goal);
		if (!GoalKey.SelectedKeyName.IsNone())
		{
			Guard->FinishMovesFor(2.0f * (Interval + RandomDeviation) + DeltaSeconds);
		}
	}
	else
	{
		Blackboard->ClearValue(GoalKey.SelectedKeyName);
	}
	Blackboard->SetValueAsVector(LookPointKey.SelectedKeyName, Guard->LookPoint);
	Blackboard->SetValueAsFloat(SpeedKey.SelectedKeyName, Guard->Speed);
	Blackboard->SetValueAsFloat(MeterKey.SelectedKeyName, Guard->Meter);
	Blackboard->SetValueAsEnum(AwarenessKey.SelectedKeyName, uint8(Guard->Awareness));
	Blackboard->SetValueAsEnum(ActivityKey.SelectedKeyName, uint8(Guard->Activity));
	Blackboard->SetValueAsObject(TargetKey.SelectedKeyName, Guard->Target);
	Blackboard->SetValueAsEnum(ChoreKey.SelectedKeyName, uint8(Guard->Chore));
	Blackboard->SetValueAsObject(ChoreActorKey.SelectedKeyName, Guard->ChoreActor);
}
