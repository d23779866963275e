BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE audit (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor VARCHAR NOT NULL, 
	actor_name VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	subscription VARCHAR, 
	detail VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES('terminal','local','general',1,'2027-01-02 11:38:32.848769','ben','ben','requested','90452406bd','jobs');
INSERT INTO "audit" VALUES('terminal','local','general',2,'2027-01-02 11:38:33.127919','ben','ben','approved','90452406bd','jobs v1');
INSERT INTO "audit" VALUES('terminal','local','general',3,'2027-01-02 11:38:33.139137','ben','ben','requested','301793f3ad','lantern');
INSERT INTO "audit" VALUES('terminal','local','general',4,'2027-01-02 11:38:33.157563','ben','ben','approved','301793f3ad','lantern v1');
INSERT INTO "audit" VALUES('terminal','local','general',5,'2027-01-02 11:38:33.180039','ben','ben','requested','fd0f0a362e','board');
CREATE TABLE event (
	id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	received_at DATETIME NOT NULL, 
	payload VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "event" VALUES('terminal:374190fac7b14e01b1e2475c1d9574ea','terminal','2027-01-02 11:38:32.840086',NULL);
INSERT INTO "event" VALUES('terminal:0908391e08f84e3398877c2f0818b147','terminal','2027-01-02 11:38:33.125669',NULL);
INSERT INTO "event" VALUES('terminal:f6e834fabd0e47c388b90cdca25e9f83','terminal','2027-01-02 11:38:33.137533',NULL);
INSERT INTO "event" VALUES('terminal:5646d8dfee264c508b1d622ec073fb9e','terminal','2027-01-02 11:38:33.155786',NULL);
INSERT INTO "event" VALUES('terminal:a62e81b6b994487fae4449877e74b114','terminal','2027-01-02 11:38:33.178009',NULL);
CREATE TABLE history (
	id INTEGER NOT NULL, 
	subscription VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	outcome VARCHAR NOT NULL, 
	posted INTEGER NOT NULL, 
	reason VARCHAR, 
	rows VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(subscription) REFERENCES subscription (id) ON DELETE CASCADE
);
INSERT INTO "history" VALUES(1,'90452406bd','2027-01-02 11:38:33.127919','approved',0,NULL,'{"http://127.0.0.1:35485/jobs":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}]}');
INSERT INTO "history" VALUES(2,'301793f3ad','2027-01-02 11:38:33.157563','approved',0,NULL,'{"http://127.0.0.1:35485/lantern":[{"name":"Ship''s lantern","price":60}]}');
INSERT INTO "history" VALUES(3,'90452406bd','2027-01-02 11:38:33.164693','posted',1,NULL,'{"http://127.0.0.1:35485/jobs":[{"title":"Cook","link":"http://127.0.0.1:35485/jobs/cook","salary":"€4,000"},{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}]}');
INSERT INTO "history" VALUES(4,'301793f3ad','2027-01-02 11:38:33.173149','quiet',0,NULL,NULL);
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	subscription VARCHAR NOT NULL, 
	link_hash INTEGER NOT NULL, 
	title_hash INTEGER NOT NULL, 
	link VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	entry VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(subscription) REFERENCES subscription (id) ON DELETE CASCADE
);
INSERT INTO "ledger" VALUES(1,'90452406bd',843009542,1704031913,'127.0.0.1:35485/jobs/harbour-pilot','harbour pilot','{"identity":["127.0.0.1:35485/jobs","127.0.0.1:35485/jobs/harbour-pilot","harbour pilot","",[],false],"seen_at":"2027-01-02T11:38:33.127919Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(2,'90452406bd',590410861,939911456,'127.0.0.1:35485/jobs/python-developer','python developer','{"identity":["127.0.0.1:35485/jobs","127.0.0.1:35485/jobs/python-developer","python developer","",[],false],"seen_at":"2027-01-02T11:38:33.127919Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(3,'90452406bd',1010639669,848266361,'127.0.0.1:35485/jobs/senior-python-architect','senior python architect','{"identity":["127.0.0.1:35485/jobs","127.0.0.1:35485/jobs/senior-python-architect","senior python architect","",[],false],"seen_at":"2027-01-02T11:38:33.127919Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(4,'90452406bd',832263850,91544343,'127.0.0.1:35485/jobs/net-mender','net mender','{"identity":["127.0.0.1:35485/jobs","127.0.0.1:35485/jobs/net-mender","net mender","",[],false],"seen_at":"2027-01-02T11:38:33.127919Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(5,'90452406bd',798710218,967631402,'127.0.0.1:35485/jobs/cook','cook','{"identity":["127.0.0.1:35485/jobs","127.0.0.1:35485/jobs/cook","cook","",[],false],"seen_at":"2027-01-02T11:38:33.164693Z","posted_at":"2027-01-02T11:38:33.164693Z","firing":false,"reference":{}}');
CREATE TABLE login (
	name VARCHAR NOT NULL, 
	host VARCHAR NOT NULL, 
	header VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	channels VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "login" VALUES('shop','shop.example','Cookie','a=1','["terminal:general"]');
CREATE TABLE memory (
	place VARCHAR NOT NULL, 
	subscription VARCHAR NOT NULL, 
	updated_at DATETIME NOT NULL, 
	history VARCHAR NOT NULL, 
	PRIMARY KEY (place, subscription), 
	FOREIGN KEY(subscription) REFERENCES subscription (id) ON DELETE CASCADE
);
CREATE TABLE outbox (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	thread VARCHAR, 
	kind VARCHAR NOT NULL, 
	is_answer BOOLEAN NOT NULL, 
	subscription VARCHAR, 
	post VARCHAR NOT NULL, 
	replaces VARCHAR, 
	status VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	first_tried_at DATETIME, 
	not_before DATETIME, 
	message_id VARCHAR, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES('terminal','local','general',1,'review/90452406bd/1/1798889912.848769','terminal/local/general//answers',NULL,'review',1,'90452406bd','{"kind":"review","ping":null,"title":"Review: jobs","lead":"These are there now, so they count as seen. I''ll post only what comes after them.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","details":[["salary","€23,000"]],"mark":null,"buttons":[]},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","details":[["salary","€10,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:35485/jobs"],["When","every hour (UTC)"],["Post","only items not seen before"],["Rows","jobs"],["Next runs","Sat 2027-01-02 12:00, Sat 2027-01-02 13:00, Sat 2027-01-02 14:00"],["Model cost","none; checks call no model"]],"notes":[],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"90452406bd","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"90452406bd","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"90452406bd","revision":1},"style":"danger"}],"subscription":"90452406bd","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}],"next_runs":["2027-01-02T12:00:00Z","2027-01-02T13:00:00Z","2027-01-02T14:00:00Z","2027-01-02T15:00:00Z","2027-01-02T16:00:00Z"]}',NULL,'sent','2027-01-02 11:38:32.848769',1,'2027-01-02 11:38:33.122785','2027-01-02 11:38:34.122785',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',2,'3ccb501dfce34e509c70c83be4f968e5','terminal/local/general//answers',NULL,'review',1,'90452406bd','{"kind":"review","ping":null,"title":"Review: jobs","lead":"These are there now, so they count as seen. I''ll post only what comes after them.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","details":[["salary","€23,000"]],"mark":null,"buttons":[]},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","details":[["salary","€10,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:35485/jobs"],["When","every hour (UTC)"],["Post","only items not seen before"],["Rows","jobs"],["Next runs","Sat 2027-01-02 12:00, Sat 2027-01-02 13:00, Sat 2027-01-02 14:00"],["Model cost","none; checks call no model"]],"notes":[],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Approved by ben.","buttons":[],"subscription":"90452406bd","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}],"next_runs":["2027-01-02T12:00:00Z","2027-01-02T13:00:00Z","2027-01-02T14:00:00Z","2027-01-02T15:00:00Z","2027-01-02T16:00:00Z"]}','review/90452406bd/1/1798889912.848769','sent','2027-01-02 11:38:33.127919',1,'2027-01-02 11:38:33.135357','2027-01-02 11:38:34.135357',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',3,'answer/terminal:0908391e08f84e3398877c2f0818b147','terminal/local/general//answers',NULL,'reply',1,'90452406bd','{"kind":"reply","ping":null,"title":"","lead":"Approved. jobs runs next on Sat 2027-01-02 12:00.","items":[],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"90452406bd","rows":[],"next_runs":[]}',NULL,'sent','2027-01-02 11:38:33.127919',1,'2027-01-02 11:38:33.136097','2027-01-02 11:38:34.136097',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',4,'review/301793f3ad/1/1798889913.139137','terminal/local/general//answers',NULL,'review',1,'301793f3ad','{"kind":"review","ping":null,"title":"Review: lantern","lead":"This is what I read now. I''ll tell you when your condition turns true.","items":[{"title":"Ship''s lantern","link":null,"details":[["price","60"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:35485/lantern"],["When","every day at 09:00 (UTC)"],["Post","one alert each time the condition becomes true"],["Rows","a single value"],["Fields","price"],["Only if","price below 50"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: You gave no time of day, so I chose 09:00."],"code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"301793f3ad","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"301793f3ad","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"301793f3ad","revision":1},"style":"danger"}],"subscription":"301793f3ad","rows":[],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}',NULL,'sent','2027-01-02 11:38:33.139137',1,'2027-01-02 11:38:33.154283','2027-01-02 11:38:34.154283',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',5,'5e90e6d37aa14bad97f75bdb598e5850','terminal/local/general//answers',NULL,'review',1,'301793f3ad','{"kind":"review","ping":null,"title":"Review: lantern","lead":"This is what I read now. I''ll tell you when your condition turns true.","items":[{"title":"Ship''s lantern","link":null,"details":[["price","60"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:35485/lantern"],["When","every day at 09:00 (UTC)"],["Post","one alert each time the condition becomes true"],["Rows","a single value"],["Fields","price"],["Only if","price below 50"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: You gave no time of day, so I chose 09:00."],"code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","attachment":null,"closing":"Approved by ben.","buttons":[],"subscription":"301793f3ad","rows":[],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}','review/301793f3ad/1/1798889913.139137','sent','2027-01-02 11:38:33.157563',1,'2027-01-02 11:38:33.161338','2027-01-02 11:38:34.161338',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',6,'answer/terminal:5646d8dfee264c508b1d622ec073fb9e','terminal/local/general//answers',NULL,'reply',1,'301793f3ad','{"kind":"reply","ping":null,"title":"","lead":"Approved. lantern runs next on Sun 2027-01-03 09:00.","items":[],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"301793f3ad","rows":[],"next_runs":[]}',NULL,'sent','2027-01-02 11:38:33.157563',1,'2027-01-02 11:38:33.162067','2027-01-02 11:38:34.162067',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',7,'b32df5137d1f45749bbf212104accd4e','terminal/local/general//posts',NULL,'digest',0,'90452406bd','{"kind":"digest","ping":null,"title":"jobs: 1 new","lead":"","items":[{"title":"Cook","link":"http://127.0.0.1:35485/jobs/cook","details":[["salary","€4,000"]],"mark":null,"buttons":[]}],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"90452406bd","rows":[{"title":"Cook","link":"http://127.0.0.1:35485/jobs/cook","salary":"€4,000"}],"next_runs":[]}',NULL,'sent','2027-01-02 11:38:33.164693',1,'2027-01-02 11:38:33.171636','2027-01-02 11:38:34.171636',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',8,'review/fd0f0a362e/1/1798889913.180039','terminal/local/general//answers',NULL,'review',1,'fd0f0a362e','{"kind":"review","ping":null,"title":"Review: board","lead":"This is what I would post right now.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:35485/board"],["When","every day at 09:00 (UTC)"],["Post","the current list, each time"],["Rows","jobs"],["At most","2"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: I read “9” as 09:00."],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"fd0f0a362e","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"fd0f0a362e","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"fd0f0a362e","revision":1},"style":"danger"}],"subscription":"fd0f0a362e","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"}],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}',NULL,'sent','2027-01-02 11:38:33.180039',1,'2027-01-02 11:38:33.196439','2027-01-02 11:38:34.196439',NULL);
CREATE TABLE preference (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (platform, workspace, scope, name)
);
CREATE TABLE question (
	place VARCHAR NOT NULL, 
	user VARCHAR NOT NULL, 
	asked_at DATETIME NOT NULL, 
	payload VARCHAR NOT NULL, 
	PRIMARY KEY (place, user)
);
CREATE TABLE review (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	subscription VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	author VARCHAR, 
	thread VARCHAR, 
	opened_at DATETIME NOT NULL, 
	reminded BOOLEAN NOT NULL, 
	decided_by VARCHAR, 
	draft VARCHAR NOT NULL, 
	PRIMARY KEY (subscription, number), 
	FOREIGN KEY(subscription) REFERENCES subscription (id) ON DELETE CASCADE
);
INSERT INTO "review" VALUES('terminal','local','general','90452406bd',1,'new','approved','ben',NULL,'2027-01-02 11:38:32.848769',0,'ben','{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/jobs","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":{"minutes":60,"first":"00:00:00","last":"23:59:00"}}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"new","conditions":[],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/jobs","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:35485/jobs":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}]},"assumptions":[],"schedule_assumptions":[],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
INSERT INTO "review" VALUES('terminal','local','general','301793f3ad',1,'new','approved','ben',NULL,'2027-01-02 11:38:33.139137',0,'ben','{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/lantern","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"","fields":["price"],"without":[],"form":"single","detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"alert","conditions":[{"kind":"number","field":"price","comparison":"<","value":50.0}],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/lantern","code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","form":"single","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":null,"container":null,"columns":{"price":{"kind":"number","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:35485/lantern":[{"name":"Ship''s lantern","price":60}]},"assumptions":[],"schedule_assumptions":["You gave no time of day, so I chose 09:00."],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
INSERT INTO "review" VALUES('terminal','local','general','fd0f0a362e',1,'new','open','ben',NULL,'2027-01-02 11:38:33.180039',0,NULL,'{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/board","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"list","conditions":[],"sort":null,"limit":2,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/board","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:35485/board":[{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}]},"assumptions":[],"schedule_assumptions":["I read “9” as 09:00."],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
CREATE TABLE run (
	subscription VARCHAR NOT NULL, 
	slot DATETIME NOT NULL, 
	asked_in VARCHAR, 
	job BIGINT, 
	PRIMARY KEY (subscription, slot), 
	FOREIGN KEY(subscription) REFERENCES subscription (id) ON DELETE CASCADE
);
CREATE TABLE spending (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	subscription VARCHAR NOT NULL, 
	calls INTEGER NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost FLOAT NOT NULL, 
	PRIMARY KEY (platform, workspace, day, subscription)
);
CREATE TABLE subscription (
	platform VARCHAR NOT NULL, 
	workspace VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	thread VARCHAR, 
	posts_to VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	counter INTEGER NOT NULL, 
	next_run_at DATETIME, 
	paused_until DATETIME, 
	created_at DATETIME NOT NULL, 
	sources VARCHAR NOT NULL, 
	recipe VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "subscription" VALUES('terminal','local','general','90452406bd','jobs','active','ben',NULL,'general',1,2,'2027-01-02 12:00:00.000000',NULL,'2027-01-02 11:38:32.848769','http://127.0.0.1:35485/jobs','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/jobs","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":{"minutes":60,"first":"00:00:00","last":"23:59:00"}}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"new","conditions":[],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/jobs","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{"http://127.0.0.1:35485/jobs":{"rows":[{"title":"Cook","link":"http://127.0.0.1:35485/jobs/cook","salary":"€4,000"},{"title":"Harbour pilot","link":"http://127.0.0.1:35485/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:35485/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:35485/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:35485/jobs/net-mender","salary":"€10,000"}],"validators":{"etag":null,"last_modified":null,"body_hash":"7aa4c6a6-3107590ff1b362e3c1afee409a386c3feaf21ec2"},"health":null,"relinked_at":null}},"settled":true,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
INSERT INTO "subscription" VALUES('terminal','local','general','301793f3ad','lantern','active','ben',NULL,'general',1,2,'2027-01-03 09:00:00.000000',NULL,'2027-01-02 11:38:33.139137','http://127.0.0.1:35485/lantern','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/lantern","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"","fields":["price"],"without":[],"form":"single","detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"alert","conditions":[{"kind":"number","field":"price","comparison":"<","value":50.0}],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/lantern","code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","form":"single","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":null,"container":null,"columns":{"price":{"kind":"number","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{"http://127.0.0.1:35485/lantern":{"rows":[{"name":"Ship''s lantern","price":60}],"validators":{"etag":null,"last_modified":null,"body_hash":"13a2243e-7450303e51e09e75eafece0eb01a1197253b94d3"},"health":null,"relinked_at":null}},"settled":true,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
INSERT INTO "subscription" VALUES('terminal','local','general','fd0f0a362e','board','pending','ben',NULL,'general',0,0,NULL,NULL,'2027-01-02 11:38:33.180039','http://127.0.0.1:35485/board','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:35485/board","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"list","conditions":[],"sort":null,"limit":2,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:35485/board","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{},"settled":false,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
CREATE TABLE turn (
	host VARCHAR NOT NULL, 
	free_at FLOAT NOT NULL, 
	PRIMARY KEY (host)
);
CREATE INDEX audit_by_workspace ON audit (platform, workspace, id);
CREATE INDEX ix_outbox_subscription ON outbox (subscription);
CREATE INDEX outbox_by_channel ON outbox (platform, channel, id);
CREATE INDEX outbox_by_lane ON outbox (status, lane, id);
CREATE INDEX ix_subscription_next_run_at ON subscription (next_run_at);
CREATE INDEX ix_subscription_paused_until ON subscription (paused_until);
CREATE UNIQUE INDEX subscription_by_name ON subscription (platform, workspace, name);
CREATE INDEX subscription_by_owner ON subscription (platform, workspace, owner);
CREATE INDEX ix_history_subscription ON history (subscription);
CREATE INDEX ledger_by_link ON ledger (subscription, link_hash);
CREATE INDEX ledger_by_title ON ledger (subscription, title_hash);
CREATE INDEX ix_memory_subscription ON memory (subscription);
CREATE INDEX ix_review_status ON review (status);
COMMIT;
