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
INSERT INTO "audit" VALUES('terminal','local','general',1,'2027-01-02 11:43:32.540579','ben','ben','requested','73a35175b7','jobs');
INSERT INTO "audit" VALUES('terminal','local','general',2,'2027-01-02 11:43:32.842625','ben','ben','approved','73a35175b7','jobs v1');
INSERT INTO "audit" VALUES('terminal','local','general',3,'2027-01-02 11:43:32.856015','ben','ben','requested','1a1fe40800','lantern');
INSERT INTO "audit" VALUES('terminal','local','general',4,'2027-01-02 11:43:32.878632','ben','ben','approved','1a1fe40800','lantern v1');
INSERT INTO "audit" VALUES('terminal','local','general',5,'2027-01-02 11:43:32.904217','ben','ben','requested','701fb39eb7','board');
CREATE TABLE event (
	id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	received_at DATETIME NOT NULL, 
	payload VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "event" VALUES('terminal:bab54a28dcd84226a647bee33d6f94de','terminal','2027-01-02 11:43:32.533051',NULL);
INSERT INTO "event" VALUES('terminal:e9b30f7258004b3c8d4aeed833d2ab9c','terminal','2027-01-02 11:43:32.839805',NULL);
INSERT INTO "event" VALUES('terminal:f356f7bf182e4e1b8269262290f3e1e8','terminal','2027-01-02 11:43:32.854074',NULL);
INSERT INTO "event" VALUES('terminal:36cb123a346b44d6b6053f3b84530126','terminal','2027-01-02 11:43:32.876700',NULL);
INSERT INTO "event" VALUES('terminal:ccc0db68de8247e0ac6cc3b5f6e3300b','terminal','2027-01-02 11:43:32.901911',NULL);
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
INSERT INTO "history" VALUES(1,'73a35175b7','2027-01-02 11:43:32.842625','approved',0,NULL,'{"http://127.0.0.1:36571/jobs":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}]}');
INSERT INTO "history" VALUES(2,'1a1fe40800','2027-01-02 11:43:32.878632','approved',0,NULL,'{"http://127.0.0.1:36571/lantern":[{"name":"Ship''s lantern","price":60}]}');
INSERT INTO "history" VALUES(3,'73a35175b7','2027-01-02 11:43:32.886911','posted',1,NULL,'{"http://127.0.0.1:36571/jobs":[{"title":"Cook","link":"http://127.0.0.1:36571/jobs/cook","salary":"€4,000"},{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}]}');
INSERT INTO "history" VALUES(4,'1a1fe40800','2027-01-02 11:43:32.896648','quiet',0,NULL,NULL);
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
INSERT INTO "ledger" VALUES(1,'73a35175b7',61199043,1704031913,'127.0.0.1:36571/jobs/harbour-pilot','harbour pilot','{"identity":["127.0.0.1:36571/jobs","127.0.0.1:36571/jobs/harbour-pilot","harbour pilot","",[],false],"seen_at":"2027-01-02T11:43:32.842625Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(2,'73a35175b7',2038046651,939911456,'127.0.0.1:36571/jobs/python-developer','python developer','{"identity":["127.0.0.1:36571/jobs","127.0.0.1:36571/jobs/python-developer","python developer","",[],false],"seen_at":"2027-01-02T11:43:32.842625Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(3,'73a35175b7',1046368549,848266361,'127.0.0.1:36571/jobs/senior-python-architect','senior python architect','{"identity":["127.0.0.1:36571/jobs","127.0.0.1:36571/jobs/senior-python-architect","senior python architect","",[],false],"seen_at":"2027-01-02T11:43:32.842625Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(4,'73a35175b7',1325756848,91544343,'127.0.0.1:36571/jobs/net-mender','net mender','{"identity":["127.0.0.1:36571/jobs","127.0.0.1:36571/jobs/net-mender","net mender","",[],false],"seen_at":"2027-01-02T11:43:32.842625Z","posted_at":null,"firing":false,"reference":{}}');
INSERT INTO "ledger" VALUES(5,'73a35175b7',507924892,967631402,'127.0.0.1:36571/jobs/cook','cook','{"identity":["127.0.0.1:36571/jobs","127.0.0.1:36571/jobs/cook","cook","",[],false],"seen_at":"2027-01-02T11:43:32.886911Z","posted_at":"2027-01-02T11:43:32.886911Z","firing":false,"reference":{}}');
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
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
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
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES('terminal','local','general',1,'review/73a35175b7/1/1798890212.540579','terminal/local/general//answers',NULL,'review',1,'73a35175b7','{"kind":"review","ping":null,"title":"Review: jobs","lead":"These are there now, so they count as seen. I''ll post only what comes after them.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","details":[["salary","€23,000"]],"mark":null,"buttons":[]},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","details":[["salary","€10,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:36571/jobs"],["When","every hour (UTC)"],["Post","only items not seen before"],["Rows","jobs"],["Next runs","Sat 2027-01-02 12:00, Sat 2027-01-02 13:00, Sat 2027-01-02 14:00"],["Model cost","none; checks call no model"]],"notes":[],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"73a35175b7","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"73a35175b7","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"73a35175b7","revision":1},"style":"danger"}],"subscription":"73a35175b7","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}],"next_runs":["2027-01-02T12:00:00Z","2027-01-02T13:00:00Z","2027-01-02T14:00:00Z","2027-01-02T15:00:00Z","2027-01-02T16:00:00Z"]}',NULL,'sent','2027-01-02 11:43:32.540579',1,'2027-01-02 11:43:32.836666','2027-01-02 11:43:33.836666',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',2,'da50f947304c4d75b98eab61c04ffa48','terminal/local/general//answers',NULL,'review',1,'73a35175b7','{"kind":"review","ping":null,"title":"Review: jobs","lead":"These are there now, so they count as seen. I''ll post only what comes after them.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","details":[["salary","€23,000"]],"mark":null,"buttons":[]},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","details":[["salary","€10,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:36571/jobs"],["When","every hour (UTC)"],["Post","only items not seen before"],["Rows","jobs"],["Next runs","Sat 2027-01-02 12:00, Sat 2027-01-02 13:00, Sat 2027-01-02 14:00"],["Model cost","none; checks call no model"]],"notes":[],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Approved by ben.","buttons":[],"subscription":"73a35175b7","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}],"next_runs":["2027-01-02T12:00:00Z","2027-01-02T13:00:00Z","2027-01-02T14:00:00Z","2027-01-02T15:00:00Z","2027-01-02T16:00:00Z"]}','review/73a35175b7/1/1798890212.540579','sent','2027-01-02 11:43:32.842625',1,'2027-01-02 11:43:32.851464','2027-01-02 11:43:33.851464',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',3,'answer/terminal:e9b30f7258004b3c8d4aeed833d2ab9c','terminal/local/general//answers',NULL,'reply',1,'73a35175b7','{"kind":"reply","ping":null,"title":"","lead":"Approved. jobs runs next on Sat 2027-01-02 12:00.","items":[],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"73a35175b7","rows":[],"next_runs":[]}',NULL,'sent','2027-01-02 11:43:32.842625',1,'2027-01-02 11:43:32.852418','2027-01-02 11:43:33.852418',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',4,'review/1a1fe40800/1/1798890212.856015','terminal/local/general//answers',NULL,'review',1,'1a1fe40800','{"kind":"review","ping":null,"title":"Review: lantern","lead":"This is what I read now. I''ll tell you when your condition turns true.","items":[{"title":"Ship''s lantern","link":null,"details":[["price","60"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:36571/lantern"],["When","every day at 09:00 (UTC)"],["Post","one alert each time the condition becomes true"],["Rows","a single value"],["Fields","price"],["Only if","price below 50"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: You gave no time of day, so I chose 09:00."],"code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"1a1fe40800","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"1a1fe40800","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"1a1fe40800","revision":1},"style":"danger"}],"subscription":"1a1fe40800","rows":[],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}',NULL,'sent','2027-01-02 11:43:32.856015',1,'2027-01-02 11:43:32.875001','2027-01-02 11:43:33.875001',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',5,'363c95abbd7e4c2e880e92d270a0e39c','terminal/local/general//answers',NULL,'review',1,'1a1fe40800','{"kind":"review","ping":null,"title":"Review: lantern","lead":"This is what I read now. I''ll tell you when your condition turns true.","items":[{"title":"Ship''s lantern","link":null,"details":[["price","60"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:36571/lantern"],["When","every day at 09:00 (UTC)"],["Post","one alert each time the condition becomes true"],["Rows","a single value"],["Fields","price"],["Only if","price below 50"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: You gave no time of day, so I chose 09:00."],"code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","attachment":null,"closing":"Approved by ben.","buttons":[],"subscription":"1a1fe40800","rows":[],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}','review/1a1fe40800/1/1798890212.856015','sent','2027-01-02 11:43:32.878632',1,'2027-01-02 11:43:32.883081','2027-01-02 11:43:33.883081',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',6,'answer/terminal:36cb123a346b44d6b6053f3b84530126','terminal/local/general//answers',NULL,'reply',1,'1a1fe40800','{"kind":"reply","ping":null,"title":"","lead":"Approved. lantern runs next on Sun 2027-01-03 09:00.","items":[],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"1a1fe40800","rows":[],"next_runs":[]}',NULL,'sent','2027-01-02 11:43:32.878632',1,'2027-01-02 11:43:32.883888','2027-01-02 11:43:33.883888',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',7,'b1726655506c41aaa5f158879760cee4','terminal/local/general//posts',NULL,'digest',0,'73a35175b7','{"kind":"digest","ping":null,"title":"jobs: 1 new","lead":"","items":[{"title":"Cook","link":"http://127.0.0.1:36571/jobs/cook","details":[["salary","€4,000"]],"mark":null,"buttons":[]}],"facts":[],"notes":[],"code":null,"attachment":null,"closing":"","buttons":[],"subscription":"73a35175b7","rows":[{"title":"Cook","link":"http://127.0.0.1:36571/jobs/cook","salary":"€4,000"}],"next_runs":[]}',NULL,'sent','2027-01-02 11:43:32.886911',1,'2027-01-02 11:43:32.895235','2027-01-02 11:43:33.895235',NULL);
INSERT INTO "outbox" VALUES('terminal','local','general',8,'review/701fb39eb7/1/1798890212.904217','terminal/local/general//answers',NULL,'review',1,'701fb39eb7','{"kind":"review","ping":null,"title":"Review: board","lead":"This is what I would post right now.","items":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","details":[["salary","€13,000"]],"mark":null,"buttons":[]},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","details":[["salary","€16,000"]],"mark":null,"buttons":[]}],"facts":[["Read","http://127.0.0.1:36571/board"],["When","every day at 09:00 (UTC)"],["Post","the current list, each time"],["Rows","jobs"],["At most","2"],["Next runs","Sun 2027-01-03 09:00, Mon 2027-01-04 09:00, Tue 2027-01-05 09:00"],["Model cost","none; checks call no model"]],"notes":["Assumed: I read “9” as 09:00."],"code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","attachment":null,"closing":"Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.","buttons":[{"label":"Approve","press":{"verb":"approve","subscription":"701fb39eb7","revision":1},"style":"primary"},{"label":"Change","press":{"verb":"change","subscription":"701fb39eb7","revision":1},"style":"plain"},{"label":"Reject","press":{"verb":"reject","subscription":"701fb39eb7","revision":1},"style":"danger"}],"subscription":"701fb39eb7","rows":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"}],"next_runs":["2027-01-03T09:00:00Z","2027-01-04T09:00:00Z","2027-01-05T09:00:00Z","2027-01-06T09:00:00Z","2027-01-07T09:00:00Z"]}',NULL,'sent','2027-01-02 11:43:32.904217',1,'2027-01-02 11:43:32.922597','2027-01-02 11:43:33.922597',NULL);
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
INSERT INTO "review" VALUES('terminal','local','general','73a35175b7',1,'new','approved','ben',NULL,'2027-01-02 11:43:32.540579',0,'ben','{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/jobs","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":{"minutes":60,"first":"00:00:00","last":"23:59:00"}}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"new","conditions":[],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/jobs","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:36571/jobs":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}]},"assumptions":[],"schedule_assumptions":[],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
INSERT INTO "review" VALUES('terminal','local','general','1a1fe40800',1,'new','approved','ben',NULL,'2027-01-02 11:43:32.856015',0,'ben','{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/lantern","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"","fields":["price"],"without":[],"form":"single","detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"alert","conditions":[{"kind":"number","field":"price","comparison":"<","value":50.0}],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/lantern","code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","form":"single","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":null,"container":null,"columns":{"price":{"kind":"number","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:36571/lantern":[{"name":"Ship''s lantern","price":60}]},"assumptions":[],"schedule_assumptions":["You gave no time of day, so I chose 09:00."],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
INSERT INTO "review" VALUES('terminal','local','general','701fb39eb7',1,'new','open','ben',NULL,'2027-01-02 11:43:32.904217',0,NULL,'{"recipe":{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/board","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"list","conditions":[],"sort":null,"limit":2,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/board","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null},"rows":{"http://127.0.0.1:36571/board":[{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}]},"assumptions":[],"schedule_assumptions":["I read “9” as 09:00."],"unread":[],"missing":[],"code_notes":[],"verdict":null}');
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
INSERT INTO "subscription" VALUES('terminal','local','general','73a35175b7','jobs','active','ben',NULL,'general',1,2,'2027-01-02 12:00:00.000000',NULL,'2027-01-02 11:43:32.540579','http://127.0.0.1:36571/jobs','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/jobs","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":{"minutes":60,"first":"00:00:00","last":"23:59:00"}}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"new","conditions":[],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/jobs","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{"http://127.0.0.1:36571/jobs":{"rows":[{"title":"Cook","link":"http://127.0.0.1:36571/jobs/cook","salary":"€4,000"},{"title":"Harbour pilot","link":"http://127.0.0.1:36571/jobs/harbour-pilot","salary":"€13,000"},{"title":"Python developer","link":"http://127.0.0.1:36571/jobs/python-developer","salary":"€16,000"},{"title":"Senior Python architect","link":"http://127.0.0.1:36571/jobs/senior-python-architect","salary":"€23,000"},{"title":"Net mender","link":"http://127.0.0.1:36571/jobs/net-mender","salary":"€10,000"}],"validators":{"etag":null,"last_modified":null,"body_hash":"42d9b939-8f7931d8880dd7145a27ca205613567c891c2e2d"},"health":null,"relinked_at":null}},"settled":true,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
INSERT INTO "subscription" VALUES('terminal','local','general','1a1fe40800','lantern','active','ben',NULL,'general',1,2,'2027-01-03 09:00:00.000000',NULL,'2027-01-02 11:43:32.856015','http://127.0.0.1:36571/lantern','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/lantern","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"","fields":["price"],"without":[],"form":"single","detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"alert","conditions":[{"kind":"number","field":"price","comparison":"<","value":50.0}],"sort":null,"limit":null,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/lantern","code":"def parse(page):\n    return [{\n        \"name\": page.value(text(\"h1\")),\n        \"price\": page.price(\".product [class*=''price'' i]\"),\n    }]\n","form":"single","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":null,"container":null,"columns":{"price":{"kind":"number","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{"http://127.0.0.1:36571/lantern":{"rows":[{"name":"Ship''s lantern","price":60}],"validators":{"etag":null,"last_modified":null,"body_hash":"40373840-86c04df094e68a7150c28aa7810cce41bdcb9df4"},"health":null,"relinked_at":null}},"settled":true,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
INSERT INTO "subscription" VALUES('terminal','local','general','701fb39eb7','board','pending','ben',NULL,'general',0,0,NULL,NULL,'2027-01-02 11:43:32.904217','http://127.0.0.1:36571/board','{"format":1,"spec":{"language":"en","sources":[{"url":"http://127.0.0.1:36571/board","pages":1}],"timing":{"check":{"zone":"UTC","rules":[{"days":{"weekdays":[],"nth":[],"month_days":[],"months":[],"cycle":null},"times":["09:00:00"]}],"once":[],"start":null,"end":null,"skip":[],"skip_holidays":null},"post":null,"quiet":null},"target":{"subject":"jobs","fields":[],"without":[],"form":null,"detailed":false,"example":null,"skip":0,"selector":null,"code":null},"mode":"list","conditions":[],"sort":null,"limit":2,"ignored":{"fields":[],"items":[]},"destination":{"kind":"here","channel":null},"ping":null,"stale_after_days":null,"judgement":null,"may_choose":false,"by_keyword":false},"crawlers":[{"url":"http://127.0.0.1:36571/board","code":"def parse(page):\n    return page.rows(\n        \"li.job\",\n        title=text(\"a\"),\n        link=link(\"a\"),\n        salary=text(\".salary\"),\n    )\n","form":"list","pages":1,"render":false,"load_more":false,"login":null,"redirects":false,"closed":true,"selector":"li.job","container":"ul.jobs","columns":{"title":{"kind":"text","filled":1.0},"link":{"kind":"text","filled":1.0},"salary":{"kind":"text","filled":1.0}}}],"destination":{"platform":"terminal","workspace":"local","channel":"general","thread":null},"ping":null}','{"format":1,"sources":{},"settled":false,"held":[],"release_at":null,"quiet_since":null,"told_quiet":false,"verdict":null}');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',8);
COMMIT;
