import asyncio

import agents
from given import api_key, file_tools, prompts, run_command, save, url

provider = agents.OpenAIProvider(base_url=url, api_key=api_key)
config = agents.RunConfig(tracing_disabled=True, model_provider=provider)
tools = [agents.function_tool(tool) for tool in [run_command, *file_tools]]
agent = agents.Agent(name="Coder", model="scripted", tools=tools)


async def main() -> None:
    items = []
    for prompt in prompts:
        items.append({"role": "user", "content": prompt})
        result = agents.Runner.run_streamed(agent, items, max_turns=50, run_config=config)
        async for _ in result.stream_events():
            pass
        items = result.to_input_list()
    save("input-list", items)


asyncio.run(main())
