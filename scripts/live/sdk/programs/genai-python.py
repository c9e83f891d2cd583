from given import api_key, file_tools, prompts, run_command, save, url
from google import genai

client = genai.Client(api_key=api_key, http_options={"base_url": url})
config = {"tools": [run_command, *file_tools], "automatic_function_calling": {"maximum_remote_calls": 50}}
chat = client.chats.create(model="scripted", config=config)

for prompt in prompts:
    list(chat.send_message_stream(prompt))
save("history", [content.model_dump(mode="json") for content in chat.get_history()])
