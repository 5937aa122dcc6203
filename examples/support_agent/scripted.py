"""Stands in for a language model. Like a real one, it answers from the conversation alone."""

import json

from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, FunctionModel


async def answer(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    last = messages[-1].parts[-1]
    if not isinstance(last, ToolReturnPart):
        print("The model wants the order looked up.", flush=True)
        return ModelResponse([ToolCallPart("look_up_order", {"orderId": "ORD-7"})])
    if last.tool_name == "look_up_order":
        print("The model wants it refunded.", flush=True)
        amount = json.loads(str(last.content))["price"]
        return ModelResponse([ToolCallPart("refund", {"orderId": "ORD-7", "amount": amount})])
    is_paid = last.content == "paid"
    return ModelResponse([TextPart("Your money is on its way." if is_paid else "I am sorry, we cannot refund it.")])


model = FunctionModel(answer)
