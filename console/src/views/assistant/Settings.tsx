import { Plus } from "lucide-react";
import { api } from "../../api/client";
import { useAll, useGet, usePages } from "../../api/queries";
import type { Got, Schemas } from "../../api/types";
import { conversation, setAloud } from "../../assistant/conversation";
import { t } from "../../language";
import { FormButton, NAME, Remove } from "../../ui/Dialogs";
import { Form } from "../../ui/Form";
import { Check } from "../../ui/Inputs";
import { Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Table } from "../../ui/Table";
import { toast } from "../../ui/Toasts";
import { timeZoneField } from "./zones";

type Profile = Got<"/v1/assistant">;

function ProfileForm({ was }: { was: Profile }) {
  const collections = useAll("/v1/collections").items.map((it) => it.name);
  return (
    <Form<Profile>
      focus={false}
      submit={(body) => api.PUT("/v1/assistant", { body }).then(() => toast(t("Saved", "已保存")))}
      fields={[
        { ...NAME, initial: was.name },
        { name: "persona", label: t("Persona", "人设"), kind: "area", optional: true, initial: was.persona },
        {
          name: "collection",
          label: t("Usual collection", "常用文档集"),
          options: collections,
          optional: true,
          initial: was.collection,
        },
        timeZoneField(was.time_zone),
        {
          name: "language",
          label: t("The language that you speak", "您使用的语言"),
          options: Object.entries({ en: "English", zh: "中文" }),
          optional: true,
          initial: was.language,
          hint: t("Otherwise it is told from each utterance.", "留空则按每句话自动识别。"),
        },
        {
          name: "speed",
          label: t("Speed of speech, from 0.5 to 2", "语速（0.5 到 2）"),
          kind: "number",
          initial: was.speed,
        },
      ]}
    />
  );
}

function AddProvider() {
  const resource = t("A model's name, or Volcengine's resource id.", "模型名称，或火山引擎的资源 ID。");
  return (
    <FormButton<Schemas["NewSpeechProvider"] & { name: string }>
      icon={Plus}
      label={t("Add a provider", "添加语音服务")}
      submit={({ name, ...body }) =>
        api.PUT("/v1/assistant/speech-providers/{name}", { params: { path: { name } }, body })
      }
      fields={[
        NAME,
        {
          name: "kind",
          label: t("Kind", "类型"),
          options: Object.entries({
            openai: t("OpenAI's API", "OpenAI 兼容"),
            volcengine: t("Volcengine", "火山引擎"),
          }),
        },
        {
          name: "base_url",
          label: t("Address", "地址"),
          kind: "url",
          hint: "https://api.openai.com/v1 · https://openspeech.bytedance.com/api/v3",
        },
        {
          name: "app_key",
          label: t("App key", "应用 ID"),
          optional: true,
          hint: t("Leave it empty if your account has a single API key.", "如果账号只有一个 API Key，请留空。"),
          when: (it) => it.kind === "volcengine",
        },
        { name: "api_key", label: t("API key", "API 密钥"), kind: "new-password", optional: true },
        { name: "recognizer", label: t("Listens with", "识别模型"), optional: true, hint: resource },
        { name: "synthesizer", label: t("Speaks with", "合成模型"), optional: true, hint: resource },
        { name: "voice", label: t("Voice", "音色"), when: (it) => !!it.synthesizer },
        { name: "priority", label: t("Priority", "优先级"), kind: "number", initial: 100 },
      ]}
    />
  );
}

export function Settings() {
  const profile = useGet("/v1/assistant", {}, { fresh: true });
  const providers = usePages("/v1/assistant/speech-providers");
  const { isAloud } = conversation.useValue();
  return (
    <>
      <Section title={t("Your assistant", "您的助手")}>
        <div className="card">
          <Loaded query={profile}>{(it) => <ProfileForm was={it} />}</Loaded>
        </div>
      </Section>
      <Section
        title={t("Voice", "语音")}
        text={t(
          "Your own providers are tried in order, and Jurat's local models last.",
          "依次尝试您自己的语音服务，最后使用本地模型。",
        )}
        actions={<AddProvider />}
      >
        <Check
          label={t(
            "In this browser, also speak announcements and the replies to what I type",
            "在此浏览器中也朗读通知和文字提问的回答",
          )}
          checked={isAloud}
          onChange={setAloud}
        />
        <Table
          pages={providers}
          by={(it) => it.name}
          empty={t("None of your own", "还没有自己的语音服务")}
          columns={[
            [t("Name", "名称"), (it) => it.name],
            [t("Address", "地址"), (it) => it.base_url],
            [t("Listens with", "识别模型"), (it) => it.recognizer],
            [t("Speaks with", "合成模型"), (it) => it.synthesizer && `${it.synthesizer} (${it.voice})`],
            [
              "",
              ({ name }) => (
                <Remove
                  what={name}
                  text={t("Its key is forgotten.", "其密钥将被删除。")}
                  act={() => api.DELETE("/v1/assistant/speech-providers/{name}", { params: { path: { name } } })}
                />
              ),
            ],
          ]}
        />
      </Section>
    </>
  );
}
